"""`ticks_backed`: whether the work of ticked tasks is in the repository."""
