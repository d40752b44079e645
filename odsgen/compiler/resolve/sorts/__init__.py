"""What sorts are made of and how they convert: enums, classes and their fields."""
