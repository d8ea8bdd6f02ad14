"""Ask a chat model, keep what it says, and accept nothing but translations."""
