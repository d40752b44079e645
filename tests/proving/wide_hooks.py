"""A condition that the prover cannot see into."""


def is_nice(n):
    return n == 0
