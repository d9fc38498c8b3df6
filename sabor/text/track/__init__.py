"""Follow borrowings in news feeds over time, in one SQLite file."""
