"""The panels, forms and dialogs of a scenario about hypotheses."""
