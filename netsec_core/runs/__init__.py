"""Runs: a recipe determines one, and a checkpoint shortens the way to a step."""
