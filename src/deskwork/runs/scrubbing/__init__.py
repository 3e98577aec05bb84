"""Keep keys and passwords out of a run folder, without changing what is graded."""
