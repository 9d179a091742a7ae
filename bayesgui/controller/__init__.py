"""The open document, the current step and long-running work."""
