"""Dialect conversion: rewriting until every op is legal for a target, or not at all."""
