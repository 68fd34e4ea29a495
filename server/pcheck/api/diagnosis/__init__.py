"""`pcheck doctor`: what is set up and what is not, each with its cure."""
