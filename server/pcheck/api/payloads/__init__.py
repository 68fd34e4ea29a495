"""Results as the JSON that other programs rely on. A field may be added, and none may be removed or change its meaning.

Each shape is a TypedDict, from which `make schema` writes a JSON Schema in schemas/output.
"""

VERSION = 1
