"""The matrix as a web page and as Markdown. editors/test_report_page.py has the page in a browser."""

import json
import os
import re
import sys
from html.parser import HTMLParser

import pyromark
import pytest

from pcheck import api
from pcheck.model.testids import TestId
from pcheck.model.tracing import LastResult, TracedProject, TracedRequirement, TracedTask, TracedTest
from support.every_state import RECEIPTS, open_shop
from support.repo import PCHECK

GITHUB = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_MATH
WORD_JOINER = "\u2060"


class Page(HTMLParser):
    """The elements of a page, each with the names of its attributes, and its text."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, [name for name, _ in attrs]))

    def handle_data(self, data):
        self.text += data


def web_page(matrix, name=""):
    return Page(api.matrix_html(matrix, name))


def rendered_markdown(matrix, name=""):
    return Page(pyromark.html(api.matrix_markdown(matrix, name), options=GITHUB))


both_formats = pytest.mark.parametrize("show", [web_page, rendered_markdown])


def matrix_saying(words):
    """The words stand in every place that a repository can fill."""
    task = TracedTask(api.Place(f"plan {words}", 2), f"task {words}", done=True, suspect=True)
    test = TracedTest(TestId.of("a.py", f"test {words}"), api.Place(f"file {words}", 3), hollow=False)
    requirement = TracedRequirement(
        f"id {words}", api.Place(f"spec {words}"), f"text {words}", (task,), (test,), f"earlier {words}"
    )
    project = TracedProject("kiro", f"project {words}", (requirement,), f"title {words}")
    return api.Matrix((project,), (f"note {words}",))


def project(name, stage=api.Stage.ACTIVE, size=1, tests=()):
    requirements = (TracedRequirement(f"R{n}", api.Place("a.md"), "Works.", (), tests) for n in range(size))
    return TracedProject("kiro", name, tuple(requirements), stage=stage)


@both_formats
@pytest.mark.parametrize(
    "words",
    [
        "</script><img src=x onerror=alert(1)>",
        '" onfocus="alert(1)" \' <!-- &lt;',
        "a | b \\| c \\",
        "``a`` `b **c** ~~d~~ $e$",
        "[a](page.html) ![b](b.png) <ftp://localhost>",
        "{{ 7 * 7 }} {% endfor %} {0}",
    ],
)
def test_a_documents_text_stays_text(show, words):
    page = show(matrix_saying(words), f"name {words}")

    assert page.elements == show(matrix_saying("plain"), "name plain").elements
    for place in ("name", "project", "title", "id", "text", "spec", "task", "plan", "test", "file", "note"):
        assert f"{place} {words}" in page.text


@pytest.mark.parametrize("reference", ["@ada", "@shop/owners", "#12", "!12", "GH-12", ":tada:", "a@b.test"])
def test_posted_markdown_notifies_nobody_and_links_nothing(reference):
    text = rendered_markdown(matrix_saying(reference)).text

    assert reference not in text
    assert f"text {reference}" in text.replace(WORD_JOINER, "")


def test_line_breaks_do_not_end_a_markdown_table():
    tags = [tag for tag, _ in rendered_markdown(matrix_saying("a\n\n# b\r- c")).elements]

    assert (tags.count("h1"), tags.count("table"), tags.count("tr")) == (1, 2, 4)


@pytest.mark.parametrize("report", [api.matrix_html, api.matrix_markdown])
def test_control_characters_and_broken_file_names_are_left_out(report):
    assert b"text a b?" in report(matrix_saying("a\u202eb\x1b[31m\udcff")).encode()


@both_formats
def test_active_projects_come_first_and_empty_ones_are_counted(show):
    projects = (
        project("asleep", api.Stage.DORMANT),
        project("shipped", api.Stage.FINISHED),
        project("blank", size=0),
        project("current"),
    )

    text = show(api.Matrix(projects)).text

    assert re.findall("asleep|shipped|blank|current", text)[:3] == ["current", "shipped", "asleep"]
    assert "Not shown: 1 project in which no requirement was found." in text


@both_formats
def test_an_empty_matrix_says_so_and_keeps_its_notes(show):
    page = show(api.Matrix((), ("Run `pcheck init` first.",)))

    assert "No requirement was found" in page.text
    assert "Run pcheck init first." in page.text


@both_formats
def test_the_pass_of_a_hollow_test_is_not_shown_as_one(show):
    test = TracedTest(TestId("a.py::test_nothing"), api.Place("a.py"), hollow=True, result=LastResult.PASS)

    text = show(api.Matrix((project("one", tests=(test,)),))).text

    assert "0 of 1 requirement verified" in text
    assert re.search("hollow:? test_nothing", text)


@pytest.mark.parametrize(("sizes", "opened"), [([30, 30], 2), ([30, 31], 0), ([61], 1)])
def test_a_large_page_starts_as_an_overview_of_its_projects(sizes, opened):
    page = web_page(api.Matrix(tuple(project("one", size=size) for size in sizes)))

    assert sum("open" in attributes for _, attributes in page.elements) == opened


def test_markdown_shows_what_was_reworded_and_which_links_are_suspect(repo):
    open_shop(repo)

    run = repo.pcheck("trace", "--format", "markdown")

    (row,) = (line for line in run.out.splitlines() if "<b>FR-003</b>" in line)
    assert "within <del>14</del> <ins>30</ins> days" in row
    assert "**done, suspect:** T003 Refuse a late refund" in row
    assert "**not run, suspect:** test" in row


def test_the_files_name_chooses_the_format_unless_one_is_given(repo):
    open_shop(repo)

    for name in ("out.html", "out.md", "out.json", "out.txt"):
        assert repo.pcheck("trace", "--output", name).out == ""
    repo.pcheck("trace", "--format", "markdown", "--output", "given.html")

    assert repo.read("out.html").startswith("<!doctype html>")
    assert repo.read("out.md").startswith("# Requirements of repo\n")
    assert repo.read("given.html") == repo.read("out.md")
    assert json.loads(repo.read("out.json")) == repo.json("trace")
    assert repo.read("out.txt") == repo.pcheck("trace").out


@pytest.mark.parametrize(
    ("name", "cause"), [("missing/a.html", "no folder missing"), (".git", "is a folder")]
)
def test_a_file_that_cannot_be_written_is_named(repo, name, cause):
    run = repo.pcheck("trace", "--output", name)

    assert run.code == 2
    assert cause in run.err


def test_a_printed_page_is_utf8_on_any_terminal_and_gives_no_command_to_ci(repo):
    open_shop(repo)
    repo.replace(RECEIPTS, "the prices", "the 価格 ##[error]")

    run = repo.run(PCHECK, "trace", "--format", "html", env=os.environ | {"PYTHONIOENCODING": "ascii"})

    assert "価格" in run.out
    assert "##[" not in run.out


def test_only_the_web_page_loads_the_template_engine(repo):
    script = "import sys, pcheck.cli.commands.trace as c; c.api.matrix_markdown(c.api.Matrix(()))"

    assert repo.run(sys.executable, "-c", f"{script}; print('jinja2' in sys.modules)").out == "False\n"
