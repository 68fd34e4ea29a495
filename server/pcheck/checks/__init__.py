"""One small evaluator for each check type."""
