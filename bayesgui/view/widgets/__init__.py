"""Widgets that know nothing of scenarios."""
