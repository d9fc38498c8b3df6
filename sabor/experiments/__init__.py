"""What the ten commands of the original SABor share: flags, file names, method names and tables."""
