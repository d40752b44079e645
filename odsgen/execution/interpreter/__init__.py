"""The reference interpreter. It knows no op: each has a meaning or a `run` hook from its definition."""
