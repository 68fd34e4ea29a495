"""The Protocol State Machine: cycles, their evidence and journal, the git hooks, and the audit of commits."""
