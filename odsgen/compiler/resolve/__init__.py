"""From declarations to the model: names are looked up, traits expanded and expressions typed."""
