"""Help with writing a checks.yaml."""
