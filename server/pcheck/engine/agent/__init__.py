"""What a coding agent is told, and what it must leave to a person."""
