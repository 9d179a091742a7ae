"""An unknown place on a map."""
