"""What can be taken away from a run. The page, the command line and the API all write with these."""
