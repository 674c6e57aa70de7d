"""The worker writes, the browser plays: from an address to frames, and from there to the player."""
