"""The hand-written folds and canonicalizations of the bundled dialects. They load when a pass first asks."""
