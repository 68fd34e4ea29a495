"""pcheck's use cases, as typed functions with typed results. docs/api.md is the guide.

This is the public module. Its names are listed in `__init__.pyi`, and each is imported when it is first used, because a
git hook that loaded them all would keep its user waiting.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
