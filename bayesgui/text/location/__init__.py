"""Words for a scenario about a place."""
