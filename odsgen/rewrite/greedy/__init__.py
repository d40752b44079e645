"""Greedy rewriting: folding ops and applying patterns until nothing changes."""
