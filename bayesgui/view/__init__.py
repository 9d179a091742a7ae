"""Widgets. They show the document and ask it for changes; they do no probability."""
