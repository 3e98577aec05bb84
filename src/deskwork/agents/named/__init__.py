"""Vendors' own agents that `--agent` knows by name: their safe flags, and how their JSON output is read."""
