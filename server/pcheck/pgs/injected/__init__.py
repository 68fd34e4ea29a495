"""Files that run inside the user's test runner. They are copied there, and import nothing of pcheck's."""
