"""A repository's tests: their source, their runners and logs, and the scratch checkout in which they are replayed."""
