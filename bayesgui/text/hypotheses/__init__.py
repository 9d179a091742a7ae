"""Words for a scenario about hypotheses."""
