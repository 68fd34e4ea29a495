"""`pcheck ci`: what a branch answers for, compared with its base."""
