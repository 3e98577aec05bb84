"""Agents that are programs or functions outside the harness, and what they are given."""
