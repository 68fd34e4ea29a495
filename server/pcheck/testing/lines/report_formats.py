"""Reads the two formats in which nearly every coverage tool can write its report: LCOV and Cobertura."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pcheck.model.errors import UnreadableError


@dataclass
class FileCounts:
    """How often each line of a file ran, and each function, by the line where it starts."""

    lines: Counter[int] = field(default_factory=Counter)
    functions: Counter[int] = field(default_factory=Counter)


def read_report(data: bytes, name: str) -> Iterator[tuple[list[str], FileCounts]]:
    """For each file: the paths that the report may mean by it, and its counts. Any other format has no files."""
    if re.search(rb"<coverage\b", data[:2000]):
        return _cobertura(data, name)
    return _lcov(data.decode(errors="replace"))


def _lcov(text: str) -> Iterator[tuple[list[str], FileCounts]]:
    """A record that was cut short is left out."""
    for path, record in re.findall(r"^SF:([^\r\n]+)(.*?)^end_of_record", text, re.M | re.S):
        counts = FileCounts()
        for line, count in re.findall(r"^DA:(\d{1,9}),(-?\d)", record, re.M):
            counts.lines[int(line)] += count != "0"
        calls = re.findall(r"^FNDA:(\d)\d*,([^\r\n]+)", record, re.M)
        called = {name for count, name in calls if count != "0"}
        for line, name in re.findall(r"^FN:(\d{1,9}),(?:\d+,)?([^\r\n]+)", record, re.M):
            counts.functions[int(line)] += name in called
        yield [path], counts


def _cobertura(data: bytes, name: str) -> Iterator[tuple[list[str], FileCounts]]:
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root = ElementTree.fromstring(data)  # Most tools name a DTD, which is not fetched.
    except (DefusedXmlException, ElementTree.ParseError, ValueError, LookupError):
        raise UnreadableError(f"{name} is not well-formed XML, or declares entities") from None
    folders = [source.text.strip() for source in root.iter("source") if source.text]
    for each in root.iter("class"):
        counts, path = FileCounts(), each.get("filename", "")
        for line in each.iter("line"):
            if re.fullmatch(r"\d{1,9}", number := line.get("number", "")):
                counts.lines[int(number)] += line.get("hits") != "0"
        yield [f"{folder}/{path}" for folder in folders] + [path], counts
