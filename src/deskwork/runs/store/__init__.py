"""The run folder: its records, evidence and snapshots."""
