"""Score methods fairly, and say which to use."""
