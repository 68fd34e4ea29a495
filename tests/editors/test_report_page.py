"""The trace report in real Chromium. The reader's steps are in vscode/report_page.js, beside the browser's driver."""

import os

from support.every_state import RECEIPTS, open_shop
from support.tools import VSCODE_STORIES, chromium

MARKUP = '</script><img src="missing.png" onerror="console.log(1)">'


def test_a_reader_filters_the_report_by_keyboard_in_light_and_dark_and_nothing_is_fetched(
    repo, tmp_path, home
):
    environment = {"CHROMIUM": chromium(), "PATH": os.environ["PATH"], "HOME": str(home)}
    open_shop(repo)
    repo.replace(RECEIPTS, "the prices", f"`{MARKUP}`")
    page = tmp_path / "trace.html"
    page.write_text(repo.pcheck("trace", "--run", "--format", "html").out, "utf-8")

    run = repo.run("node", VSCODE_STORIES / "report_page.js", page.as_uri(), MARKUP, env=environment)

    assert "story finished" in run.out, run.err
