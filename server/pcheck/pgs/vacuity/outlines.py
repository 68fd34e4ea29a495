"""Reads the outlines of properties in either language."""

from collections.abc import Iterable
from contextlib import suppress

from pcheck.pgs.model import Property
from pcheck.pgs.vacuity.model import Outline
from pcheck.pgs.vacuity.python import python_outline
from pcheck.pgs.vacuity.python_names import PythonNames
from pcheck.pgs.vacuity.script_names import ScriptNames
from pcheck.pgs.vacuity.scripts import script_outline
from pcheck.pgs.vacuity.sources import Sources


def outlines_of(properties: Iterable[Property], sources: Sources) -> dict[str, Outline]:
    """A property whose source cannot be followed has none, and is not measured."""
    python, scripts = PythonNames(sources), ScriptNames(sources)
    found: dict[str, Outline] = {}
    for prop in properties:
        with suppress(RecursionError):
            is_python = prop.file.endswith(".py")
            if outline := python_outline(prop, python) if is_python else script_outline(prop, scripts):
                found[prop.id] = outline
    return found
