"""An unknown proportion, rate or value."""
