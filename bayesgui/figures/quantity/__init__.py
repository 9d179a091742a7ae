"""The figures of a scenario about a quantity."""
