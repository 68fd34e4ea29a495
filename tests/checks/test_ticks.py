import logging
import os
import shutil

import pytest

from pcheck import api
from support.editor import editing
from support.repo import Repo
from support.ticks import TASKS, start_till, tick, underlined


@pytest.fixture
def till(repo):
    start_till(repo)
    return repo


def test_a_false_tick_is_a_warning_on_its_words_and_the_gate_stays_open(till):
    till.protocol("extends: speckit\ngates:\n  pr_ready: {remove: [tests_pass]}\n")
    tick(till, "T001 Create src/receipt.py")
    till.commit()

    report = till.report("pr_ready")

    (finding,) = next(check for check in report.checks if check.id == "ticks_backed").findings
    assert report.outcome == "pass"
    assert (finding.rule, finding.severity) == ("file-never-written", "warning")
    assert till.words(finding) == "src/receipt.py"


def test_files_and_identifiers_that_were_never_written_are_found_before_any_commit(till):
    false_ticks = {
        "Implement `exportRowsToPdf()` in Basket": "exportRowsToPdf",
        "Add a new InvoiceMailer class": "InvoiceMailer",
        "Implement print_coupon() for the till": "print_coupon",
        "Implement the drawer in src/hardware/drawer.py": "src/hardware/drawer.py",
        "Write tests in tests/test_basket.py": "tests/test_basket.py",
        "Add sharing\n  - Create `ShareLink.makeQrCode()`": "makeQrCode",
        "`src/tax.py` を作成する": "src/tax.py",
        "送料の計算を src/postage.py に実装": "src/postage.py",
        "src/duty.py に関税の計算を追加": "src/duty.py",
        "创建 src/refund.py": "src/refund.py",
        "`src/loyalty.py` 생성": "src/loyalty.py",
        "Crear el archivo src/caja.py": "src/caja.py",
        "Datei src/kasse.py anlegen": "src/kasse.py",
    }
    till.write("docs/design.md", "The `InvoiceMailer` calls `exportRowsToPdf()`.\n")
    tick(till, *false_ticks)

    assert underlined(till) == list(false_ticks.values())


def test_what_a_task_does_not_promise_to_write_is_no_fault(till):
    till.write(".gitignore", "public/\n")
    tick(
        till,
        "Create public/bundle.js",
        "Create dist/till.js",
        "Add Chart.js",
        "Add PayPal support",
        "Create GitHub Actions workflows",
        "Add https://example.test/lib/widget.js",
        "Create src/*.py and src/<name>.py",
        "Create db/migrations/0007_rows.sql",
        "Remove src/old.py and add `OldTill` to the list",
        "Rename src/first.py to src/second.py",
        "Do not create src/cache.py",
        "Create src/one.py or src/two.py",
        "Create src/fax.py (skipped: nobody has one)",
        "~~Create src/telex.py~~",
        "Add `retry_limit` to docs/settings.md",
        "Check that `someLibraryCall()` is not slow",
        "Add printing\n  - [ ] Create src/printer.py",
    )

    assert underlined(till) == []


def test_work_in_another_folder_or_under_a_similar_name_backs_its_tick(till):
    till.write("tests/test_till.py", "def test_it(): assert refund(1) == 1\n")
    till.write("app/core/drawer.py", "OPEN = True\n")
    till.write("web/scale.ts", "export function getItemWeight() {} // The scale calculates it.\n")
    till.write("src/receipt_printer.py", "def validate_paper_size(): ...\nclass TaxTable: ...\n")
    tick(
        till,
        "Create src/drawer.py",
        "Create web/scale.js",
        "Create src/receipt_service.py",
        "Create src/tax_table.py",
        "Create web/ScaleWeight.tsx",
        "Create tests/test_refund.py",
        "Implement `PaperSizeValidator`",
        "Implement `calculateItemWeight()`",
        "Implement `export_rows()` in src/spreadsheet.py",
    )

    assert underlined(till) == []


def write_and_remove_a_printer(till):
    tick(till, "Create src/printer.py", "Implement `feed_paper()`")
    till.write("src/printer.py", "def feed_paper(): ...\n")
    till.commit()
    till.git("rm", "-q", "src/printer.py")
    till.commit()


def test_work_that_was_removed_later_backs_its_tick(till):
    write_and_remove_a_printer(till)

    assert underlined(till) == []


def test_a_shallow_clone_says_once_what_it_cannot_know(till, tmp_path_factory):
    write_and_remove_a_printer(till)
    clone = Repo(tmp_path_factory.mktemp("clone"))
    clone.git("clone", "-q", "--depth=1", till.root.as_uri(), ".")

    result = clone.check("ticks_backed")

    (finding,) = result.findings
    assert (result.outcome, finding.rule) == ("pass", "history-unknown")
    assert all(words in finding.message for words in ("src/printer.py and feed_paper", "shallow"))


def test_a_folder_without_git_says_so(till):
    write_and_remove_a_printer(till)
    shutil.rmtree(till.root / ".git")

    (finding,) = till.check("ticks_backed").findings

    assert finding.message.endswith("there is no git history")


def test_an_untrusted_folder_is_searched_without_git(till):
    tick(till, "Implement `export_rows()`", "Create src/receipt.py")

    (result,) = api.check(till.root, "ticks_backed").reports[0].checks

    (finding,) = result.findings
    assert (result.outcome, finding.rule) == ("pass", "history-unknown")
    assert finding.message.startswith("Ticked tasks name src/receipt.py, which")
    assert "untrusted" in finding.message


def test_a_task_list_that_cannot_be_read_closes_no_gate(till):
    till.write(TASKS, b"- [x] Create caf\xe9.py\n")

    result = till.check("ticks_backed")

    assert (result.outcome, result.findings[0].rule) == ("pass", "cannot-be-checked")


def test_a_warning_can_be_waived(till):
    tick(till, "Create src/receipt.py <!-- pcheck-ignore ticks_backed: It is in the firmware. -->")

    result = till.check("ticks_backed")

    assert (result.findings, [each.reason for each in result.waived]) == ([], ["It is in the firmware."])


def test_projects_share_one_listing_and_history_is_left_alone_when_all_is_found(till, caplog):
    till.write("specs/002-scale/tasks.md", "- [x] T001 Implement `export_rows()`\n")
    till.commit()

    with caplog.at_level(logging.DEBUG, "pcheck.host.git"):
        checked = api.check(till.root, "ticks_backed", every_project=True, trusted=True)

    assert len(checked.reports) == 2
    assert (caplog.text.count("git ls-files"), caplog.text.count("--raw")) == (1, 0)


def test_a_finished_project_stays_finished(till):
    tick(till, "Create src/receipt.py")
    till.commit()

    assert till.report().stage == "finished"


@pytest.mark.parametrize(
    ("protocol", "path", "gate"),
    [
        ("kiro", ".kiro/specs/till/tasks.md", "pr_ready"),
        ("openspec", "openspec/changes/till/tasks.md", "archive_ready"),
        ("spir", "codev/plans/0001-till.md", "pr_ready"),
        ("pir", "codev/plans/0001-till.md", "pr_ready"),
        ("generic", "specs/till.md", "pr_ready"),
    ],
)
def test_each_layout_has_it_in_its_last_gate(repo, protocol, path, gate):
    repo.protocol(f"extends: {protocol}\n")
    repo.write(path, "# Till\n\n- [x] 1. Create src/receipt.py\n")

    (report,) = api.check(repo.root, gate, trusted=True).reports

    (result,) = (result for result in report.checks if result.check == "ticks_backed")
    assert [finding.about for finding in result.findings] == ["src/receipt.py"]


def test_a_gate_that_needed_no_project_still_needs_none(repo):
    repo.protocol("extends: generic\n")
    repo.write("specs/till.md", "# Till\n")
    repo.write("specs/scale.md", "# Scale\n")

    (report,) = api.check(repo.root, "pr_ready").reports

    assert [result.check for result in report.checks] == [
        "tests_pass",
        "requirements_verified",
        "clean_working_tree",
    ]


async def test_the_editor_marks_a_false_tick_only_once_the_work_has_reached_the_gate(till):
    tick(till, "T001 Create src/receipt.py")
    ready = till.read(TASKS)
    till.append(TASKS, "- [ ] T002 TBD\n")
    async with editing(till, trusted=True) as editor:
        await editor.open(TASKS)
        assert editor.diagnostics(TASKS, "ticks_backed") == []

        await editor.save(TASKS, ready)
        (found,) = editor.diagnostics(TASKS, "ticks_backed")

    assert editor.words(TASKS, found.range) == "src/receipt.py"


def test_a_name_made_of_the_code_s_own_words_is_doubted_only_if_no_code_came_with_the_tick(till):
    till.write("src/workspace.py", "OPEN = 1\n")
    till.write("src/views.py", "def preview(): ...\n")
    till.git("add", "-A")
    till.run("git", "commit", "-m", "Views", env={**os.environ, "GIT_COMMITTER_DATE": "2020-01-01T00:00:00"})
    tick(till, "Create `WorkspacePreview`")
    assert underlined(till) == ["WorkspacePreview"]

    till.append("src/workspace.py", "SHOWN = 1\n")
    assert underlined(till) == []
    till.commit()
    assert underlined(till) == []


def test_a_submodule_that_is_not_checked_out_may_hold_the_work(till):
    till.write(".gitmodules", '[submodule "api"]\n\tpath = api\n')
    tick(till, "Create `InvoiceMailer`")

    assert [finding.rule for finding in till.check("ticks_backed").findings] == ["history-unknown"]
