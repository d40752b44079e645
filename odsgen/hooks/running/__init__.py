"""The `run` hooks of the bundled dialects: what `computes` cannot say, such as regions and memory."""
