"""Property-Generated Solver: pure decisions about counterexamples, resolutions and deception."""
