"""Lessons: Markdown files with recipes in them. `docs/teaching.md` describes the format."""
