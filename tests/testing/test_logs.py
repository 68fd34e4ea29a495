import csv
import json
from pathlib import Path

import pytest

from pcheck.formats.text import decode_output
from pcheck.model.errors import PcheckError
from pcheck.testing.logs import read_log

LOGS = Path(__file__).with_name("logs")
ROWS = list(csv.DictReader((LOGS / "expected.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_real_output(row):
    run = read_log(decode_output((LOGS / row["file"]).read_bytes()), row["file"])

    counts = ["" if number is None else str(number) for number in (run.passed, run.failed, run.skipped)]
    assert [run.outcome, *counts] == list(row.values())[1:]
    assert row["outcome"] != "red" or any(case.status == "failed" for case in run.cases)


@pytest.mark.parametrize("row", [row for row in ROWS if "/red." in row["file"]], ids=lambda row: row["file"])
def test_a_log_padded_by_a_terminal_or_with_its_keys_sorted_reads_the_same(row):
    text = decode_output((LOGS / row["file"]).read_bytes())
    is_json = row["file"].endswith(".json")
    saved = json.dumps(json.loads(text), sort_keys=True, indent=2) if is_json else text.replace("\n", "  \n")

    run = read_log(saved, "log")

    assert (run.outcome, str(run.passed), str(run.failed)) == ("red", row["passed"], row["failed"])


@pytest.mark.parametrize("row", [row for row in ROWS if row["outcome"] == "red"], ids=lambda row: row["file"])
def test_no_beginning_of_a_red_log_is_green(row):
    lines = decode_output((LOGS / row["file"]).read_bytes()).splitlines(keepends=True)

    def outcome(text):
        try:
            return read_log(text, "log").outcome
        except PcheckError:
            return None

    assert [n for n in range(len(lines)) if outcome("".join(lines[:n])) == "green"] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1..3\nok 1 - a\nok 2 - b # SKIP\nnot ok 3 - c # TODO later\n", ("green", 1, 0, 2)),
        ("1..3\nok 1\nok 2\n", ("incomplete", None, None, None)),
        (
            "TAP version 14\n    ok 1 - a\n    not ok 2 - b\n    1..2\nnot ok 1 - suite\n1..1\n",
            ("red", 1, 1, 0),
        ),
        ("..x [100%]\n2 passed, 1 xfailed, 3 warnings in 61.20s (0:01:01)\n", ("green", 2, 0, 1)),
        (".E [100%]\n1 passed, 1 error in 0.1s\n", ("red", 1, 1, 0)),
        ("Ran 2 tests in 0.1s\n\nFAILED (errors=1, expected failures=1)\n", ("red", 0, 1, 1)),
        ('<testsuite errors="1"><testcase name="a"/></testsuite>', ("error", 1, None, None)),
        ('<testsuite><testcase name="a"/>', ("incomplete", None, None, None)),
    ],
)
def test_other_output(text, expected):
    run = read_log(text, "log")

    assert (run.outcome, run.passed, run.failed, run.skipped) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("All tests PASS\nOK\n", "log is in no format"),
        ('{"success": true}', "log is in no format"),
        ('<!DOCTYPE t [<!ENTITY a "x">]><testsuite><testcase name="&a;"/></testsuite>', "entities"),
    ],
)
def test_what_is_unknown_is_refused_by_name(text, cause):
    with pytest.raises(PcheckError, match=cause):
        read_log(text, "log")
