"""What the methods share: n-gram models, logistic regression, small networks, and folds."""
