"""The language server: handlers, scheduling and conversion."""
