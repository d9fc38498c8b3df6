"""What the methods share: n-gram models, logistic regression, base rates and folds."""
