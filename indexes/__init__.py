"""Read a pack's files and search them."""
