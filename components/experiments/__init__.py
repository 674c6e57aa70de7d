"""What lies behind the Experiments and Fit pages."""
