"""The Property-Generated Solver: finds and runs property tests, and referees changes to them."""
