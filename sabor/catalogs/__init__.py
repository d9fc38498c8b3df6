"""Languages as Glottolog knows them, and meanings as Concepticon does."""
