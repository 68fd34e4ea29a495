"""What has been written in a repository: in its files now, in its history, and on this branch."""
