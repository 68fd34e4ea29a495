"""Plants small faults in a scratch checkout, one at a time, to see whether the tests notice.

`choice` picks the mutants, `reach` finds the tests that run each, and `campaign` tries them.
"""
