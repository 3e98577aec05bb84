"""What reference solutions and starting files are built with."""
