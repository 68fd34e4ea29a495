"""Files that are loaded into a test runner, and so may use nothing of pcheck's."""
