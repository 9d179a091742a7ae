"""A desktop belief-update simulator."""

__version__ = "1.0.0"
