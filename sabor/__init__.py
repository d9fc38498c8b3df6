"""Find loanwords in word lists and running text."""

__version__ = "1.0.0"
