"""What is true in a task's invented world."""
