"""Runs rounds of PGS in a workspace."""
