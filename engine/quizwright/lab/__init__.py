"""Training and evaluation. Only the `train` and `evaluate` commands load this, and the packaged app lacks it."""
