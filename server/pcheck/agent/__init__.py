"""The front end for coding agents: what one is told, and what it must leave to a person."""
