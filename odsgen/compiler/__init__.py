"""The compiler: definition files are loaded, resolved into a frozen model and checked, for the back ends to read."""
