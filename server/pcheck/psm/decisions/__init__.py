"""The decisions about cycles, evidence and commits. They are pure: no file, git or process is used here."""
