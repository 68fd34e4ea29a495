"""Puts pcheck into git's hooks, beside whatever is there already, and finds out whether it runs."""
