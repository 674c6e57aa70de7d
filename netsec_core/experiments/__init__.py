"""Many runs at once: sweeps, the papers' claims, and fitting."""
