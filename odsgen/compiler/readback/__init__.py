"""What a format's parser decides, and what its printer must therefore watch so that the text reads back."""
