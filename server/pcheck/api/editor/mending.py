"""The edits that mend a finding or set it aside, and the explanation of its check."""

from pcheck.api.editor.view import Note
from pcheck.checks.context import Context
from pcheck.checks.waivers import can_waive
from pcheck.formats.text import is_markdown
from pcheck.formats.waivers import Target, waiver_comment
from pcheck.formats.wording import sentence, series
from pcheck.host.files import Files
from pcheck.model.report import Place
from pcheck.psm.proof.model import CHECK as PROOF

_WAIVABLE_IN_A_PROOF = "untested-function"


def can_be_waived(note: Note) -> bool:
    protocol, check, finding = note.subject.protocol, note.result.check, note.finding
    if check not in protocol.checks:
        return check == PROOF and finding.rule == _WAIVABLE_IN_A_PROOF
    is_about_a_waiver = "waiver" in finding.rule.split("-")
    has_comments = not finding.place.path.lower().endswith(".json")
    return (
        can_waive(protocol, check)
        and note.result.judge is not None
        and has_comments
        and not is_about_a_waiver
    )


def waiver_edit(note: Note, files: Files, reason: str) -> tuple[Place, str]:
    """Where to insert the comment, and its text. What is missing from a document is waived for the whole of it."""
    place, subject = note.finding.place, note.subject
    text, target = files.read(place.path), Target(note.result.check, note.finding.rule)
    top = Context(files, subject.protocol, subject.project).top(place.path)
    line = text.line(place.line)
    is_in_a_fence = line.lstrip().startswith(("```", "~~~"))
    if note.finding.floating or (
        is_markdown(place.path) and (place == top or line.startswith(("---", "+++")))
    ):
        gap = "\n" * max(2 - (len(text.content) - len(text.content.rstrip("\n"))), 0)
        end = text.place(len(text.content), len(text.content))
        return end, f"{gap}{waiver_comment(place.path, target, reason, whole_file=True)}\n"
    comment = waiver_comment(place.path, target, reason, whole_file=False)
    if is_markdown(place.path) and not is_in_a_fence:
        # In a table, it must stay inside the last cell.
        column = len(line.rstrip().removesuffix("|").rstrip()) + 1
        return Place(place.path, place.line, column, place.line, column), f" {comment}"
    indent = line.removesuffix(line.lstrip())
    return Place(place.path, place.line, 1, place.line, 1), f"{indent}{comment}\n"


def explanation(note: Note) -> str:
    protocol, result = note.subject.protocol, note.result
    check = protocol.checks[result.check]
    gates = [name for name, gate in protocol.gates.items() if result.check in gate.members]
    parts = [f"{result.check} asks: {sentence(check.asks or check.description or 'that its rule is kept')}"]
    if result.decided_by:
        parts.append(
            f"{result.decided_by.in_words.capitalize()} decided this, "
            f'as "{note.finding.rule}": {sentence(note.finding.message)}'
        )
    if gates:
        parts.append(f"It {'is advice for' if result.optional else 'is needed for'} {series(gates)}.")
    if can_be_waived(note):
        parts.append("It can be waived, with a reason.")
    if check.can_be_signed:
        parts.append("A person can decide it with a sign-off.")
    return " ".join(parts)
