"""One module for each command. They are imported only when run."""
