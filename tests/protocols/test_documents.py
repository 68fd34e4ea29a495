"""Each file in documents/ holds cases for one bundled check: a heading line, then the document.

    === fail: an unticked box
    - [ ] «Technical lead»

«» marks what must be underlined. A case without marks says nothing about its findings.
"""

import re
from pathlib import Path

import pytest

from support.repo import PLAN, READY_SPEC, SPEC

CASES = [
    pytest.param(file.stem, outcome, text, id=f"{file.stem}: {title}")
    for file in sorted(Path(__file__).with_name("documents").glob("*.txt"))
    for outcome, title, text in re.findall(
        r"(?ms)^=== (\w+): (.*?)\n(.*?)(?=^=== |\Z)", file.read_text("utf-8")
    )
]


@pytest.mark.parametrize(("check", "outcome", "text"), CASES)
def test_document(repo, check, outcome, text):
    repo.write(PLAN if check.startswith("plan") else SPEC, re.sub("[«»]", "", text).encode())

    result = repo.check(check, "--protocol", "spir")

    assert result.outcome == outcome, result.reason
    if marked := re.findall("«(.*?)»", text):
        assert [repo.words(finding) for finding in result.findings] == marked
    assert all(finding.fix for finding in result.findings if outcome == "fail")


SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "no final newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_document_reads_the_same_however_it_was_saved(repo, form):
    text = f"---\napproved: false\n---\n{READY_SPEC}\né😀 TODO\n"
    repo.write(SPEC, text)
    clean = repo.report("spec_ready")

    repo.write(SPEC, SAVED_AS[form](text))

    assert clean.outcome == "fail"
    assert repo.report("spec_ready") == clean


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\x89PNG\0\0", "binary"), ("# Spec\ncafé".encode("latin-1"), "line 2"), (b"x" * 5 * 2**20, "4 MB")],
    ids=["binary", "latin-1", "huge"],
)
def test_a_document_that_cannot_be_read_is_undecided_with_the_cause(repo, content, cause):
    repo.write(SPEC, content)

    result = repo.check("spec_no_unresolved")

    assert result.outcome == "undecided"
    assert cause in result.reason


@pytest.mark.parametrize(
    "content", ["", "\n\n", "# Export\n\n## Problem\n\nTBD\n\n## Acceptance Criteria\n\n[placeholder]\n"]
)
def test_a_hollow_spec_passes_nothing_but_existence(repo, content):
    repo.write(SPEC, content)

    checks = repo.report("spec_ready").checks

    assert [check.id for check in checks if check.outcome != "fail" and not check.optional] == ["spec_exists"]


def test_a_small_file_of_nothing_but_markup_is_refused_by_name(repo):
    repo.write(SPEC, "[" * 300_000)

    result = repo.check("spec_no_unresolved")

    assert (result.outcome, "250,000 lines and markup" in result.reason) == ("undecided", True)
