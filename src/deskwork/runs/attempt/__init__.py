"""One attempt in one box: its set-up, the agent's work, and collecting the evidence."""
