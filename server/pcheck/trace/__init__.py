"""Requirements, and the tasks and tests that refer to them."""
