"""Large documents cost work in proportion to their size, or stop at a limit that the message names."""

import cProfile
import pstats
import resource

import pytest

from pcheck.formats import regexes
from support.repo import PCHECK, SPEC


def each(template, size):
    return "".join(template.format(n=n, last=size) for n in range(1, size + 1))


def calls(repo, *arguments):
    with cProfile.Profile() as profile:
        repo.report(*arguments)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    ("notation", "requirement", "reference"),
    [
        ("", "- FR-{n:04}: It must.\n", "FR-{n:04}\n"),
        ("", "- FR-{n:04}: It must.\n", "FR-{n:04} to FR-{last:04}\n"),
        ("", "- FR-{n:04}: It must.\n", "FR-9{n:04}\n"),
        (r"numbered: true, requirement: 'Part (\d+)'", "## Part {n}\n\n1. It must.\n\n", "Part {n}\n"),
        (
            "named: true, requirement: 'Need: (.+)'",
            "## Need: Send {n} rows\n",
            "Send {n} rows\nNeed: No {n}\n",
        ),
    ],
    ids=["references", "ranges", "unknown", "numbered", "named"],
)
def test_coverage_grows_with_the_requirements(repo, notation, requirement, reference):
    repo.protocol(f"checks:\n  covered: {{type: coverage, file: spec.md, by: [tasks.md], {notation}}}\n")

    def work(size):
        repo.write("spec.md", each(requirement, size))
        repo.write("tasks.md", each(reference, size))
        return calls(repo, "covered")

    work(1)  # Loads the modules.
    assert work(1200) < 5 * work(300)


def test_a_line_is_not_searched_again_for_each_match_on_it(repo, monkeypatch):
    searched, search = [], regexes.search
    monkeypatch.setattr(
        regexes, "search", lambda pattern, text: searched.append(len(text)) or search(pattern, text)
    )
    line = "The loan is late and the fee is TBD. " * 500
    repo.write(SPEC, f"# Loans\n\n{line}\n")

    assert repo.check("spec_no_unresolved").outcome == "fail"
    assert len(line) / 2 < sum(searched) < 10 * len(line)


def within_a_gigabyte():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


@pytest.mark.parametrize(
    ("text", "outcome", "reason"),
    [
        ("|h" * 100 + "|\n" + "|-" * 100 + "|\n" + "|cell\n" * 500, "pass", "kept"),
        ("|h" * 3000 + "|\n" + "|-" * 3000 + "|\n" + "|cell\n" * 3000, "undecided", "250,000 table cells"),
        (
            ("\n>" + "|h" * 500 + "\n>" + "|-" * 500 + "\n" + ">c\n" * 400) * 40,
            "undecided",
            "250,000 table cells",
        ),
        ("- " * 100 + "Deep", "pass", "kept"),
        ("- " * 101 + "Deep", "undecided", "100 lists inside one another on line 1"),
        ("1. " * 1_000_000, "undecided", "250,000 lines and markup characters"),
        ("\\." * 1_500_000, "undecided", "250,000 lines and markup characters"),
        (">" * 50_000 + " Deep", "pass", "kept"),
    ],
    ids=[
        "short rows",
        "wide table",
        "quoted tables",
        "lists",
        "deeper lists",
        "markers",
        "escapes",
        "quotes",
    ],
)
def test_a_small_file_of_many_elements_ends_in_a_verdict(repo, text, outcome, reason):
    repo.protocol("checks:\n  written: {type: markdown, file: spec.md, rule: [{require: {line: .}}]}\n")
    repo.write("spec.md", text.encode())

    run = repo.run(PCHECK, "written", "--format", "json", preexec_fn=within_a_gigabyte)

    (result,) = run.json.reports[0].checks
    assert result.outcome == outcome
    assert reason in result.reason
