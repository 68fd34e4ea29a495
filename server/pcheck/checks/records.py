"""Reads what a layout's own tool has recorded, in a YAML or JSON file beside the documents. Also the type `record`."""

from collections.abc import Iterator
from dataclasses import dataclass

from pcheck.checks.context import Context, MissingError, UndecidedError
from pcheck.formats import regexes
from pcheck.formats.document import Document, between
from pcheck.formats.patterns import project_key
from pcheck.formats.record_files import DamageError, entries, mappings, values_at
from pcheck.formats.text import is_markdown
from pcheck.model.checks.files import RecordCheck
from pcheck.model.protocol import PROJECT
from pcheck.model.records import Record
from pcheck.model.report import Finding, Judge, Place, Result

REPAIR = "Repair it, or restore it from git."


@dataclass(frozen=True)
class Recorded:
    place: Place
    value: str


class DamagedRecordError(UndecidedError):
    rule = "damaged-record"

    def __init__(self, damage: DamageError) -> None:
        place = self.place = damage.place
        super().__init__(f"{place.path} is damaged (line {place.line}: {damage})", REPAIR, (place.path,))


def read_record(record: Record, context: Context) -> Recorded | None:
    """None if nothing like it is recorded. A damaged file raises `UndecidedError`, which names the place."""
    for path in _paths(record, context):
        if recorded := read_record_in(path, record, context):
            return recorded
    return None


def may_be_recorded(record: Record, context: Context) -> bool:
    """A file that cannot be read may hold the value, so it must not excuse a check that depends on it."""
    try:
        return read_record(record, context) is not None
    except (UndecidedError, regexes.RegexError):
        return True


def read_record_in(path: str, record: Record, context: Context) -> Recorded | None:
    if record.key is None:
        return Recorded(Place(path), "")
    for recorded in _values(path, record, context):
        if not record.matches:
            return recorded
        if regexes.is_found(regexes.expand(record.matches, context.protocol.terms), recorded.value):
            return recorded
    return None


def _paths(record: Record, context: Context) -> list[str]:
    """A project has one file of its own. A second match belongs to other work with the same number."""
    paths = context.find(record.file)
    return paths[:1] if PROJECT in record.file else paths


def _values(path: str, record: Record, context: Context) -> Iterator[Recorded]:
    content = context.text(path).content
    try:
        if record.entry:
            found = entries(path, content, record.entry).get(project_key(context.project or ""), [])
        else:
            found = mappings(path, content)
    except DamageError as damage:
        raise DamagedRecordError(damage) from None
    key = record.key or ""
    values = [value for mapping in found for value in values_at(mapping, key.split("."))]
    yield from (Recorded(value.inner, value.value) for value in values)
    if is_markdown(path) and not values and not record.entry:
        yield from _in_header(context.document(path), key)


def _in_header(document: Document, key: str) -> Iterator[Recorded]:
    """Under the title, or in a first section such as "Metadata". Further down, a field is about some part."""
    end = document.sections[2].start if len(document.sections) > 2 else len(document.words)
    for field in between(document.fields, 0, end):
        if not field.front_matter and field.key.casefold() == key.casefold():
            yield Recorded(document.place(field), document.words[field.value : field.end].strip())


def says(record: Record, recorded: Recorded) -> str:
    if record.key is None:
        return f"{recorded.place.path} records it"
    return f'{recorded.place.path} records {record.key} as "{recorded.value}"'


def record_check(name: str, check: RecordCheck, context: Context) -> Result:
    record = check.record
    paths = _paths(record, context)
    if not paths:
        raise MissingError(record.file)
    try:
        if recorded := read_record(record, context):
            return Result(name, Judge.RULE, says(record, recorded))
        other = next(_values(paths[0], record, context), None)
    except DamagedRecordError as error:
        return Result(name, Judge.RULE, str(error), (Finding(error.rule, error.place, str(error), REPAIR),))
    if other:
        place, message = other.place, says(record, other)
    else:
        place, message = context.top(paths[0]), f"{paths[0]} does not record {record.key}"
    finding = Finding(
        "not-recorded", place, message, check.fix or "Have the tool that keeps the file record it."
    )
    return Result(name, Judge.RULE, message, (finding,))
