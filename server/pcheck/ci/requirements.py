"""The requirements that a branch adds, rewords, removes or works on."""

import re
from collections.abc import Iterator

from pcheck.ci.model import Touch, TouchedRequirement
from pcheck.ci.reach import Version
from pcheck.ci.touched import Comparison, Touched
from pcheck.engine.traced import definitions_of, requirements_of, tasks_of
from pcheck.model.errors import PcheckError
from pcheck.trace.requirements import Requirement, id_key


def touched_requirements(comparison: Comparison) -> list[TouchedRequirement]:
    found = []
    for touched in comparison.touched:
        version = touched.now or touched.before
        assert version
        for requirement, touch in _touches(touched):
            text = " ".join(requirement.text.split())
            found.append(
                TouchedRequirement(version.subject.project, requirement.id, requirement.place, text, touch)
            )
    return found


def _touches(touched: Touched) -> Iterator[tuple[Requirement, Touch]]:
    old, new = _requirements(touched.before), _requirements(touched.now)
    old_wordings = {(id_key(each.id), _words(each)) for each in old}
    old_ids, new_ids = ({id_key(each.id) for each in version} for version in (old, new))
    worked_on = _worked_on(touched) if new else set()
    for requirement in new:
        if id_key(requirement.id) not in old_ids:
            yield requirement, Touch.ADDED
        elif (id_key(requirement.id), _words(requirement)) not in old_wordings:
            yield requirement, Touch.REWORDED
        elif requirement.id in worked_on:
            yield requirement, Touch.WORKED_ON
    for requirement in old:
        # What is archived with its project has not been taken out of it.
        if id_key(requirement.id) not in new_ids and (
            touched.now or requirement.place.path not in touched.moves
        ):
            yield requirement, Touch.REMOVED


def _worked_on(touched: Touched) -> set[str]:
    """The ids of those that a task refers to which the branch has ticked."""
    if not (touched.now and touched.ticked):
        return set()
    context, ticked = touched.now.context, {(task.place.path, task.place.line) for task in touched.ticked}
    try:
        by_requirement = tasks_of(definitions_of(context), context)
    except PcheckError:
        return set()
    return {
        defined.id
        for defined, tasks in by_requirement.items()
        if any((task.place.path, task.place.line) in ticked for task in tasks)
    }


def _requirements(version: Version | None) -> list[Requirement]:
    try:
        return requirements_of(version.context) if version else []
    except PcheckError:
        return []  # The project's checks say why its documents cannot be read.


def _words(requirement: Requirement) -> str:
    """Wrapping lines anew, or ticking a box, rewords nothing."""
    return "".join(re.sub(r"\[[ xX]\]", "", requirement.text).split())
