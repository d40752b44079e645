"""Three dialects that between them use every key of a definition."""
