"""Dataflow analyses: facts about values, followed through branches, regions and calls."""
