"""The passes that know no particular op, and go by what definitions declare."""
