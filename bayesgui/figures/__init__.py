"""The figures. The same code draws the screen and every export."""
