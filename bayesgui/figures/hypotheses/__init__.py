"""The figures of a scenario about hypotheses."""
