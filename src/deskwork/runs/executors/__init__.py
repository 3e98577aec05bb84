"""Ways of making a run's attempts: on this machine, on a cluster, or held open for a person."""
