"""What is imported: TableGen's records, and the program that dumps them."""
