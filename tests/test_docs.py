"""The manual's examples are real."""

import json
import re
import sys

import pytest

from pcheck import api
from pcheck.model.checks import CHECK_TYPES
from pcheck.model.keys import COMMANDS
from support.repo import CHECKOUT, READY_SPEC, SPEC

PAGES = [CHECKOUT / "README.md", CHECKOUT / "CONTRIBUTING.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.name}:{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))
        )
    ]


@pytest.mark.parametrize(
    "text", [block for block in blocks("yaml") if not re.match("on:|repos:", block.values[0])]
)
def test_each_protocol_is_valid(repo, text):
    repo.protocol(text)

    assert repo.json("validate").findings == []


@pytest.mark.parametrize("text", blocks("json"))
def test_each_json_example_is_an_object(text):
    assert isinstance(json.loads(text), dict)


@pytest.mark.parametrize("transcript", blocks("console"))
def test_the_cycle_ends_in_a_commit_that_replays(repo, transcript):
    repo.write("calc.py", "")
    repo.write("pytest.ini", "")
    start = repo.commit()

    for line in transcript.splitlines():
        done = repo.run("sh", "-c", line.removeprefix("$ "))
        assert done.code == 0, (line, done)

    assert "Pcheck-Test: test_half.py::test_half" in repo.git("log", "-1", "--format=%B")
    assert repo.pcheck("audit", f"{start}..HEAD", "--replay").code == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```|`[^`\n]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


@pytest.mark.parametrize("example", [block for block in blocks("python") if block.id.startswith("api.md")])
def test_the_api_example_runs(repo, example):
    repo.write(SPEC, READY_SPEC + "\nThe fee is TBD.\n")

    run = repo.run(sys.executable, "-c", example)

    assert run.out.startswith(f"{SPEC}:19:12: spec_no_unresolved/"), run


def test_every_function_check_type_and_command_is_in_the_manual():
    def page(name):
        return (CHECKOUT / "docs" / name).read_text("utf-8")

    assert [name for name in api.__all__ if name.islower() and f"`{name}`" not in page("api.md")] == []
    assert [name for name in CHECK_TYPES if not re.search(f"(?m)^## .*`{name}`", page("checks.md"))] == []
    assert [name for name in COMMANDS if not re.search(rf"`(pcheck )?\[?{name}\b", page("commands.md"))] == []


def test_the_tour_shows_findings_a_proof_and_a_trace(repo):
    tour = repo.run(CHECKOUT / "examples/tour.sh")

    assert tour.code == 0, tour
    for words in ("✗ spec_ready", "test_a_child_pays_half", "2 verified"):
        assert words in tour.out
