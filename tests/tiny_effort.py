"""Ensembles for the papers that are just large enough to run every line."""

from netsec_core.experiments.papers.lab import Effort

TINY = Effort(
    "tiny", by_size={100: 4, 200: 4, 300: 4, 400: 4}, runs=2, null=1, small_runs=20, histories=2, networks=6
)
