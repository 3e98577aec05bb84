"""Jobs that change under the agent, at six levels of size. Each package is a family."""
