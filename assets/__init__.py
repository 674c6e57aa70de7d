"""What the browser loads: the player, the styles and the lessons."""
