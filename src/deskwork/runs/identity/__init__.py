"""Whether a task is still the one that a stored run put to its agent. Only then may its work be graded or compared."""
