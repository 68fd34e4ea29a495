"""All input and output: files, git, processes and stores."""
