"""Files to word lists."""
