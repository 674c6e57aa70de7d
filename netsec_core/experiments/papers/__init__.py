"""The two papers, figure by figure: the ensembles behind each, its charts, and its claims."""
