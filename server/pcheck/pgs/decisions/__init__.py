"""The decisions about counterexamples, resolutions and deception. They are pure: no file, git or process is used here."""
