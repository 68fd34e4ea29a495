"""From a root to the matrix of requirements, with their tasks, tests and results."""
