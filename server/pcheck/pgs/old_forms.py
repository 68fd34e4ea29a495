"""Brings up to date the hashes in rounds that an earlier version of pcheck stored.

A property that nobody has touched must not look changed because it is now hashed in another way. So each hash is
worked out again from the source that was stored with it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pcheck.model.testids import TestId
from pcheck.pgs.model import Counterexample, Round
from pcheck.pgs.properties import read_properties
from pcheck.testing.source import HASH_VERSION

TreeReader = Callable[[str, str], str | None]
"""Gives the text at a tree and a path, or None if it is not there."""


def with_current_forms(rounds: Sequence[Round], read: TreeReader) -> tuple[Round, ...]:
    outdated = [each for each in rounds if each.hash_version != HASH_VERSION]
    if not outdated:
        return tuple(rounds)
    new_forms: dict[str, str] = {}
    for each in outdated:
        new_forms |= {found.form: _with_current_form(found).form for found in each.counterexamples}
    if rounds[-1] is outdated[-1]:  # Only the last round's tree is kept.
        new_forms |= _forms_from_tree(rounds[-1], read)

    def current(old: Round) -> Round:
        if old.hash_version == HASH_VERSION:
            return old
        forms = {name: new_forms.get(form, form) for name, form in old.forms.items()}
        return replace(old, forms=forms, counterexamples=tuple(map(_with_current_form, old.counterexamples)))

    return tuple(map(current, rounds))


def _forms_in(path: str, source: str | None) -> dict[str, str]:
    return {each.id: each.form for each in read_properties(path, source or "") or ()}


def _with_current_form(found: Counterexample) -> Counterexample:
    forms = _forms_in(found.file, found.sources.get(found.file))
    return replace(found, form=forms.get(found.property, found.form))


def _forms_from_tree(old: Round, read: TreeReader) -> dict[str, str]:
    forms: dict[str, str] = {}
    for path in {TestId(name).file for name in old.forms}:
        forms |= _forms_in(path, read(old.tree, path))
    return {form: forms[name] for name, form in old.forms.items() if name in forms}
