"""Proofs: what the tests show about a change, from its content before and after."""
