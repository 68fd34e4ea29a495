"""Reads the source of a program, as opposed to that of its tests."""
