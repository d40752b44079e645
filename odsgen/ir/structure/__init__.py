"""What IR is made of: ops, blocks, regions and values, and the ways to place and copy them."""
