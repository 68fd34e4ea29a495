"""The Protocol State Machine: pure decisions about cycles, evidence and commits."""
