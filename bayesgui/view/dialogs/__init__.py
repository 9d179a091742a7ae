"""Dialogs that serve every kind of scenario."""
