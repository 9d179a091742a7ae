"""Words for a scenario about a quantity."""
