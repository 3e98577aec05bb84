"""Confine an outside agent: it keeps its network, environment and files, and cannot reach the answers or the engine."""
