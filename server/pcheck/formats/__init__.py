"""Pure readers of text, Markdown, YAML and patterns."""
