"""Scenario files and tables, in and out."""
