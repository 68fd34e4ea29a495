"""pcheck holds spec-driven work to the team's protocol. The modules are private."""

__version__ = "0.1.0"
