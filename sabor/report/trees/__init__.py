"""For those who build trees: cognate sets with the loans taken out, and their matrix in NEXUS."""
