"""How runs are shown: charts, pictures and narration, for the page and for files alike."""
