"""What a run will do, settled before any box starts."""
