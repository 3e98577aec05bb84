"""Work that was made outside a box, with its browsing history."""
