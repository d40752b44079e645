"""Valid and invalid IR for every op, found from its constraints and rules alone."""
