"""The decisions about counterexamples, resolutions and deception. They use no file, git or process."""
