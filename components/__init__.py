"""The dashboard: pages, controls, the background worker and its store."""
