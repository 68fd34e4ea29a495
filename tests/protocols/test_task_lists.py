"""The rules that every layout's task list shares."""

import pytest

TASKS = "specs/001-export/tasks.md"
DONE = "# Tasks\n\n- [x] T001 Write the header\n- [X] T002 Write the rows\n"


@pytest.fixture(autouse=True)
def spec(repo):
    repo.write("specs/001-export/spec.md", "# Export\n")


def messages(repo, check):
    return [finding.message for finding in repo.check(check).findings]


@pytest.mark.parametrize(
    "more",
    [
        *(f"- {box}T003 Zip the file\n" for box in ("[ ] ", "[?] ", "[/] ", "[-] ", "[] ", "[ ]")),
        *(
            f"\n## {heading}\n\n- [ ] Zip it\n"
            for heading in ("Progress Tracking", "Validation Checklist", "Later")
        ),
        "- T003 [P] Zip the file\n",
        "\n| # | Task | Status |\n|---|---|---|\n| 3 | Zip it | Open |\n",
        "\n| Id | Task | Done |\n|---|---|---|\n| T003 | Zip it | ☐ |\n",
        "\n| Id | Task | Status |\n|---|---|---|\n| T003 | Zip it | In progress |\n",
        "\n| Id | Task | Status |\n|---|---|---|\n| T003 | Zip it | Done |\n| T004 | Mail it | |\n",
    ],
)
def test_a_task_is_open_however_it_is_written(repo, more):
    repo.write(TASKS, DONE + more)

    assert repo.check("tasks_done").outcome == "fail"


@pytest.mark.parametrize(
    "more",
    [
        "- [ ]* T003 Write a property test\n",
        "- [x]* T003 Write a property test\n",
        "- [P] marks work that can run in parallel\n",
        "  - T001 comes first\n\n## Dependencies\n\n- T002 Needs the header\n- T001 and T002 share a file\n",
        "\n| Id | Task | Owner | Status |\n|---|---|---|---|\n| T003 | Zip it | TBD | Done |\n",
        "\n| Id | Task | Owner | Done |\n|---|---|---|---|\n| T003 | Zip it | | [x] |\n",
        "- [x] T003 Zip the file (depends on T001, T002)\n",
        "- [x] T003 Reuse T040 of 002-import\n",
    ],
)
def test_remarks_and_finished_rows_leave_a_list_done(repo, more):
    repo.write(TASKS, DONE + more)

    assert messages(repo, "tasks_done") + messages(repo, "tasks_listed") == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- [ ] T1010 Print it\n- [ ] T1010 Cut it\n", "T1010 is the id of two tasks"),
        ("- [ ] 1.1 Print it\n- [?] 1.1 Cut it\n", "1.1 is the id of two tasks"),
        (DONE + "- [ ] T003 Zip it (depends on T001, T009)\n", "There is no task T009"),
        (DONE + "\n## Dependencies\n\n- T009 blocks T002\n", "There is no task T009"),
        ("- [ ] 1.1 Print it\n- [ ] 1.2 Cut it after task 1.4\n", "There is no task 1.4"),
    ],
)
def test_ids_must_name_one_task_each(repo, text, message):
    repo.write(TASKS, text)

    assert messages(repo, "tasks_listed") == [message]


@pytest.mark.parametrize("name", ["tasks-phase2.md", "tasks/zip.md"])
def test_further_task_files_count_and_need_hold_no_task(repo, name):
    repo.write(TASKS, DONE)
    repo.write(f"specs/001-export/{name}", "# Notes\n\nZipping comes last.\n")
    assert repo.check("tasks_done").outcome == "pass"

    repo.append(f"specs/001-export/{name}", "\n- [ ] T003 Zip the file\n")

    assert messages(repo, "tasks_done") == ['The next task is "T003 Zip the file"']


@pytest.mark.parametrize(
    ("text", "done"),
    [
        ("| # | Task | Status |\n|---|---|---|\n| 1 | Zip it | Done |\n", "pass"),
        ("## Task 1: Zip it\n\nUse the library.\n\n## Task 2: Mail it\n\nOnce a week.\n", "fail"),
        ("## TASK-1 Zip it [X]\n\nUse the library.\n\n## TASK-2 Mail it [X]\n\nOnce a week.\n", "pass"),
        ("## TASK-1 Zip it [X]\n\nUse the library.\n\n## TASK-2 Mail it\n\nOnce a week.\n", "fail"),
    ],
)
def test_tasks_that_have_no_boxes_are_still_listed(repo, text, done):
    repo.write(TASKS, f"# Tasks\n\n{text}")

    assert repo.check("tasks_listed").outcome == "pass"
    assert repo.check("tasks_done").outcome == done


@pytest.mark.parametrize("indent", ["", "  "])
def test_a_task_whose_parts_are_all_done_is_not_the_next_task(repo, indent):
    repo.write(TASKS, f"- [ ] 1. Export\n{indent}- [x] 1.1 Write rows\n{indent}- [ ]* 1.2 Fuzz them\n")
    assert repo.check("tasks_done").outcome == "pass"
    assert messages(repo, "tasks_done") == ["Every part of task 1 is done, but its own box is not ticked"]

    repo.append(TASKS, f"- [ ] 2. Import\n{indent}- [x] 2.1 Read rows\n{indent}- [ ] 2.2 Check them\n")
    assert 'The next task is "2. Import"' in messages(repo, "tasks_done")


@pytest.mark.parametrize(("box", "task"), [(" ", "Task 1: Zip it"), ("x", "It is documented")])
def test_a_closing_checklist_is_not_the_next_task_until_it_is_begun(repo, box, task):
    tasks = "# Tasks\n\n## Task 1: Zip it\n\nUse the library.\n\n## Task 2: Mail it\n\nOnce a week.\n"
    repo.write(TASKS, f"{tasks}\n## Validation\n\n- [{box}] Tests pass\n- [ ] It is documented\n")

    assert messages(repo, "tasks_done") == [f'The next task is "{task}"']


def test_the_parts_of_an_optional_task_are_optional(repo):
    repo.write(TASKS, "- [x] 1. Export\n- [ ]* 2. Test it\n  - [ ] 2.1 Fuzz it\n")

    assert repo.check("tasks_done").outcome == "pass"


def test_a_task_may_wait_for_all_the_parts_of_another(repo):
    repo.write(TASKS, "- [ ] T8.1 Zip it\n- [ ] T9.1 Mail it, after T8\n- [ ] T9.2 Log it, after T7\n")

    assert messages(repo, "tasks_listed") == ["There is no task T7"]


def test_one_box_may_stand_for_a_range_of_tasks(repo):
    repo.write(TASKS, "- [x] T001 Zip it\n- [x] T002–T009 Test it, as T012 says\n")

    assert messages(repo, "tasks_listed") == ["There is no task T012"]


@pytest.mark.parametrize(
    "put_off",
    [
        "- [ ] T003 Zip it — deferred to May\n",
        "- [ ] T003 [P] DROPPED after review\n",
        "- [ ] T003 Zip it (not needed)\n",
        "- [ ] T003 Zip it.\n      (Deferred — it is a ticket of its own.)\n",
        "- [ ] 3. Test it\n  - [ ]* 3.1 Test the totals\n  - [ ]* 3.2 Test the rows\n",
        "\n## 6. Follow-ups (not this change)\n\n- [ ] T003 Zip it\n",
    ],
)
def test_a_task_that_was_put_off_is_open_but_is_not_the_next(repo, put_off):
    repo.write(TASKS, DONE + put_off)
    assert [finding.rule for finding in repo.check("tasks_done").findings] == ["task-put-off"]
    assert repo.check("tasks_done").outcome == "fail"

    repo.append(TASKS, "\n## Polish\n\n- [ ] T004 Count the dropped rows of deferred payments\n")
    assert 'The next task is "T004 Count the dropped rows of deferred payments"' in messages(
        repo, "tasks_done"
    )


@pytest.mark.parametrize(
    ("heading", "box"),
    [("Status", "Planning"), ("Setup", "3. Checkpoint"), ("Success Criteria", "It is fast")],
)
def test_a_box_that_only_confirms_work_is_not_the_next_task(repo, heading, box):
    repo.write(TASKS, f"# Tasks\n\n## {heading}\n\n- [ ] {box}\n\n## Tasks\n\n- [ ] T001 Zip it\n")

    assert messages(repo, "tasks_done") == [
        f'"{box}" is not confirmed yet',
        'The next task is "T001 Zip it"',
    ]


def test_the_parts_of_a_lettered_task_are_not_its_duplicates(repo):
    repo.write(TASKS, DONE + "- [ ] T9b.1 Zip it\n- [ ] T9b.2 Mail it\n")

    assert repo.check("tasks_listed").findings == []


@pytest.mark.parametrize(("box", "outcome"), [("", "pass"), ("[x] ", "fail")])
def test_the_steps_of_a_task_need_boxes_only_if_one_has(repo, box, outcome):
    repo.write(TASKS, DONE + f"  - {box}T002.1 Quote the cells\n  - T002.2 End the lines\n")

    assert repo.check("tasks_done").outcome == outcome


def test_a_task_with_work_of_its_own_is_next_though_its_only_part_is_optional(repo):
    repo.write(TASKS, "- [ ] 3. Build the export\n  - [ ]* 3.1 Test it\n")

    assert messages(repo, "tasks_done") == ['The next task is "3. Build the export"']
