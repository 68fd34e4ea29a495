"""Finds vacuous properties, which no fault in the code could fail.

A property's source says which of its statements may depend on the code, and a run says which of those were reached.
Whatever is not known to be independent of the code counts as depending on it, so a doubt never condemns a property.
"""
