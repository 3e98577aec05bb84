"""A run's figures and comparisons, free of any presentation."""
