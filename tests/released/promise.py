"""What the release promised: each recorded answer is still given. These are the only differences allowed."""

import re
from typing import NamedTuple

# Text for people may be reworded, so only its type is compared.
PROSE = {"message", "fix", "reason", "title", "description", "guidance", "text", "prompt", "error", "detail"}
PROSE |= {"additionalContext", "permissionDecisionReason", "refused", "violations", "summary"}

# These lists may gain members, in any position.
GROWING = {
    "checks",
    "all",
    "any",
    "protocols",
    "other_protocols",
    "cycles",
    "signable",
    "rules",
    "commands",
    "options",
    "choices",
}
GROWING |= {"actions", "lenses", "labels", "codeActionKinds", "triggerCharacters"}

# These lists may gain warnings. LSP writes that severity as 2, and SARIF calls it a level.
FINDINGS = {"findings", "diagnostics", "results", "annotations"}


class Correction(NamedTuple):
    step: str
    """A pattern for the start of the step's name."""
    field: str
    released: str
    corrected: str
    reason: str


CORRECTIONS = [
    Correction(
        step="pcheck approve ",
        field="path",
        released=r"\.pcheck/signoffs/([^/]+)\.json",
        corrected=r".pcheck/signoffs/\1/{check}.json",
        reason="With one file for each project, two branches that signed different checks conflicted.",
    ),
]


def broken_promises(recorded, today):
    """One line for each difference that is not allowed, between two plays of a story."""
    broken = []
    for step, answer in recorded.items():
        if step in today:
            broken += differences(_corrected(step, answer), today[step], step)
        else:
            broken.append(f"{step}: this step was not played")
    broken += [f"{step}: this step has no recording" for step in today if step not in recorded]
    return broken


def _corrected(step, answer):
    for correction in CORRECTIONS:
        if step.startswith(correction.step) and correction.field in answer.get("output", {}):
            output = answer["output"]
            value = re.sub(
                correction.released, correction.corrected.format(**output), output[correction.field]
            )
            answer = {**answer, "output": {**output, correction.field: value}}
    return answer


def differences(recorded, today, where, field=None):
    if field in PROSE and recorded is None and isinstance(today, str):
        return []
    if _is_now_an_edit(recorded, today, where):
        return []
    if type(recorded) is not type(today):
        return [f"{where}: was {recorded!r}, is {today!r}"]
    if isinstance(recorded, dict):
        found = []
        if _was_an_optional_doubt(recorded) and today.get("quiet"):
            recorded = {**recorded, "findings": []}
        for key, value in recorded.items():
            if key in today:
                found += differences(value, today[key], f"{where} > {key}", key)
            else:
                found.append(f"{where} > {key}: is gone")
        return found
    if _is_now_a_proof(recorded, today, where):
        return []
    if isinstance(recorded, list):
        if field in GROWING or field in FINDINGS:
            return _unordered_differences(recorded, today, where, field)
        if len(recorded) != len(today):
            return [f"{where}: was {recorded!r}, is {today!r}"]
        found = []
        for index, (old, new) in enumerate(zip(recorded, today, strict=True)):
            found += differences(old, new, f"{where} > {index}", field)
        return found
    if recorded == today or (field in PROSE and isinstance(recorded, str)):
        return []
    return [f"{where}: was {recorded!r}, is {today!r}"]


def _is_now_an_edit(recorded, today, where):
    """The release asked for SPIR's approval first, and then for a section on consultation that withdrew it."""
    was_approval = isinstance(recorded, list) and recorded[1:3] == ["approve", "spec_human_reviewed"]
    return where.endswith("next > command") and was_approval and today is None


def _is_now_a_proof(recorded, today, where):
    """With nothing declared, the next step was to declare a cycle, which is too late once the code is written."""
    is_next_command = where.endswith("next > command") and isinstance(recorded, list)
    return is_next_command and recorded[:2] == ["pcheck", "declare"] and today[:2] == ["pcheck", "prove"]


def _was_offered_on_another_checks_underline(action, where):
    """The release offered to sign the spec off as the quick fix for a marker in it. The title still offers that."""
    if where != "offers in codev/specs/0002-limits.md > actions":
        return False
    return action["command"]["arguments"][0].get("check") == "spec_human_reviewed"


def _was_an_optional_doubt(check):
    """The release put "no rule can answer this" on the title of every document, where nobody could act on it."""
    return check.get("optional") and check.get("outcome") == "undecided"


def _unordered_differences(recorded, today, where, field):
    found, unmatched = [], list(today)
    for old in recorded:
        if _was_offered_on_another_checks_underline(old, where):
            continue
        same = [new for new in unmatched if not differences(old, new, where)]
        namesakes = [new for new in unmatched if _id(old) and _id(new) == _id(old)]
        if same:
            unmatched.remove(same[0])
        elif namesakes:
            unmatched.remove(namesakes[0])
            found += differences(old, namesakes[0], f"{where} > {_id(old)}")
        else:
            found.append(f"{where}: has lost {old!r}")
    if field in FINDINGS:
        found += [f"{where}: has gained {new!r}" for new in unmatched if not _is_warning(new)]
    return found


def _id(member):
    return member.get("id") if isinstance(member, dict) else None


def _is_warning(finding):
    return finding.get("severity", finding.get("level")) in ("warning", 2)
