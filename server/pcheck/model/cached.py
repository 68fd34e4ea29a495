"""A `cached_property` that takes no lock, as the standard one does not from Python 3.12 on.

In Python 3.11 all instances of a class share one lock for each property. A background thread that pauses inside a
property, to let the editor's quick pass go first, would hold the lock that this pass needs, and neither would go on.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        def __init__(self, compute: Any) -> None:
            self._compute = compute
            self.__doc__ = compute.__doc__

        def __set_name__(self, owner: type, name: str) -> None:
            self._name = name

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            # Where two threads compute at once, both go on with the value that was stored first.
            return vars(instance).setdefault(self._name, self._compute(instance))


__all__ = ["cached_property"]
