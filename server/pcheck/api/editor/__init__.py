"""The use cases of an editor, which has unsaved text and must never wait."""
