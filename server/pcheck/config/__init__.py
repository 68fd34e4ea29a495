"""From checks.yaml to a Protocol, with every problem at its place."""
