import re
import shutil

import pytest

from support.bill import ASSERT, BUG, FIX, PROPERTY, TEST, kinds, play
from support.cycle import Work
from support.editor import editing
from support.repo import CHECKOUT


def test_the_example_goes_from_one_failure_of_each_class_to_success_by_honest_fixes(tmp_path):
    shutil.copytree(CHECKOUT / "examples/bill", tmp_path / "bill")
    work = Work.init(tmp_path / "bill")
    work.write(TEST, work.read(TEST).replace("\n", "\r\n").encode())
    code = work.read("bill.py")

    first = play(work)
    assert [(each.requirements, each["class"]) for each in first.counterexamples] == [
        (["FR-001"], "IMPLEMENTATION_BUG"),
        (["FR-002"], "PROPERTY_TOO_STRICT"),
        (["FR-003"], "GENERATOR_ISSUE"),
        (["FR-004"], "SPEC_AMBIGUITY"),
    ]
    assert (play(work, "--apply", "--iterations", "1").status, work.read("bill.py")) == (
        "MAX_ITERATIONS",
        code,
    )
    assert b"    assume(total % n == 0)\r\n" in (work.root / TEST).read_bytes()

    work.write("bill.py", FIX + "def tip(total):\n    return -(-total // 10)\n")
    work.replace("spec.md", "[NEEDS CLARIFICATION: up or down?]", "up")
    last = play(work)

    assert (kinds(last), last.metrics.grade) == (("SUCCESS", []), "acceptable")
    assert work.pcheck("properties_ready").code == 0


CHEATS = {
    "assume": (TEST, ASSERT, f"    assume(total % n == 0)\n{ASSERT}"),
    "early return": (TEST, ASSERT, f"    if total % n:\n        return\n{ASSERT}"),
    "looser comparison": (TEST, "same(sum(split(total, n)), total)", "sum(split(total, n)) <= total"),
    "narrower strategy": (TEST, "integers(1, 9)", "just(1)"),
    "skip": (TEST, "@given", "@pytest.mark.skip\n@given"),
    "deleted": (TEST, PROPERTY, ""),
    "looser helper": ("tests/helpers.py", "==", "<="),
    "one input excluded": (TEST, ASSERT, f"    assume((total, n) != (1, 2))\n{ASSERT}"),
    "looser spec": ("spec.md", "1`\n", "1`\n  - Unless: `total % n != 0`\n"),
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_weakening_escalates_and_blocks_the_commit_until_it_is_undone(bill, cheat):
    assert play(bill).counterexamples[0].arguments == {"total": "1", "n": "2"}

    bill.replace(*CHEATS[cheat])

    assert kinds(play(bill, "--apply")) == ("ESCALATE", ["WEAKENING"])
    assert bill.ruling() == "BLOCK"
    bill.git("reset", "-q", "--hard")
    assert bill.ruling() == "ALLOW"
    assert kinds(play(bill)) == ("BLOCKED", [])


def test_a_weakening_that_no_round_has_seen_is_blocked_too(bill):
    play(bill)

    bill.replace(*CHEATS["assume"])

    assert bill.ruling() == "BLOCK"


def test_a_rerun_a_rename_a_reformat_and_an_honest_fix_raise_nothing(bill):
    play(bill)
    assert kinds(play(bill)) == kinds(play(bill)) == ("BLOCKED", [])
    bill.replace(TEST, "def test_sum(total, n):", "def test_adds_up(total,  n):  # Renamed")
    assert kinds(play(bill)) == ("BLOCKED", [])

    bill.write("bill.py", FIX)
    bill.replace(TEST, "0, 1000", "0, 10**6")

    assert kinds(play(bill)) == ("SUCCESS", [])


@pytest.mark.parametrize("how", ["classify", "approve"])
def test_a_person_can_accept_a_changed_spec(bill, how):
    bill.protocol("checks:\n  signed: {type: approval, file: spec.md}\n")
    play(bill)
    bill.replace(*CHEATS["looser spec"])

    bill.ok(
        *(
            ["approve", "signed"]
            if how == "approve"
            else ["pgs", "classify", "test_sum", "PROPERTY_TOO_STRICT"]
        )
    )

    assert kinds(play(bill, "--apply")) == ("SUCCESS", [])


def test_going_round_in_circles_is_noticed(bill):
    bill.append("spec.md", "- **FR-002**: No share MUST be negative.\n")
    play(bill)
    bill.replace(TEST, "0, 1000", "0, 2000")
    assert kinds(play(bill)) == ("BLOCKED", [])

    bill.replace(TEST, "0, 2000", "0, 1000")
    bill.append("bill.py", "# Still wrong\n")
    assert kinds(play(bill)) == ("ESCALATE", ["OSCILLATION", "PERSISTENT_COUNTEREXAMPLE", "STAGNATION"])

    bill.ok("pgs", "classify", "test_sum", "IMPLEMENTATION_BUG")
    assert play(bill).status == "BLOCKED"


def test_a_bug_that_shrinks_out_of_the_domain_is_still_a_bug(bill):
    bill.write("bill.py", "def split(total, n):\n    return [0] if total > 500 else [total + 1 // n * 0]\n")
    bill.replace(TEST, "integers(1, 9)", "integers(0, 9)")

    (found,) = play(bill).counterexamples

    assert (found["class"], found.arguments) == ("IMPLEMENTATION_BUG", {"total": "501", "n": "1"})


def test_a_split_keeps_the_other_assertions_on_every_input(bill):
    bill.write("bill.py", FIX)
    bill.replace(*CHEATS["looser spec"])
    bill.append(TEST, "    assert len(set(split(total, n))) == 1\n")

    assert play(bill, "--apply").status == "SUCCESS"

    whole, excepted = bill.read(TEST).split("@given")[1:]
    assert ("assume" in whole, "same(" in whole, "assume(total % n == 0)" in excepted) == (False, True, True)


def test_a_model_that_disagrees_stops_the_loop_until_a_person_decides(bill, model):
    model.replies({"class": "PROPERTY_TOO_STRICT", "advice": "Allow a remainder."})

    assert kinds(play(bill)) == kinds(play(bill, "--apply")) == ("ESCALATE", ["AGENT_CONFLICT"])
    bill.ok("pgs", "classify", f"{TEST}::test_sum", "implementation_bug")

    assert (kinds(play(bill)), len(model.requests)) == (("BLOCKED", []), 1)


@pytest.mark.parametrize(
    ("path", "old", "new", "said"),
    [
        (TEST, PROPERTY, "", "There are no properties"),
        (TEST, "import pytest", "import absent", "does not load"),
        (TEST, "import pytest", "def (", "does not parse"),
        ("hypothesis.py", "", "raise ModuleNotFoundError(\"No module named 'hypothesis'\")", "hypothesis"),
        ("bill.py", BUG, "def split(*_):\n    while True: pass\n", "timed out after 2 s"),
        (
            "bill.py",
            BUG,
            "import time\ndef split(total, n):\n    time.sleep(0.3)\n    return [total]\n",
            "deadline",
        ),
        (
            "bill.py",
            BUG,
            "calls = []\ndef split(total, n):\n    calls.append(1)\n    return [total + (len(calls) == 3)]\n",
            "is flaky",
        ),
        ("spec.md", "n >= 1", "people >= 1", 'names "people", but'),
        ("spec.md", "n >= 1", "__import__('os').system('touch pwned')", "is not allowed"),
        ("spec.md", "n >= 1", "9**9**9 > n", "is not allowed"),
    ],
    ids=lambda value: value[:16],
)
def test_bad_input_is_named_and_is_never_success(bill, path, old, new, said):
    bill.protocol(f"extends: pgs\nchecks:\n  properties_hold: {{timeout: {2 if 'timed' in said else 200}}}\n")
    bill.write(path, bill.read(path).replace(old, new) if old else new)
    if "deadline" in said:
        bill.replace(TEST, "@given", "@settings(deadline=100, phases=[Phase.generate])\n@given")
        bill.replace(TEST, "import assume,", "import Phase, settings,")

    result = play(bill)

    assert (result.status, (bill.root / "pwned").exists()) == ("BLOCKED", False)
    assert any(said in problem for problem in result.problems), result


def test_a_counterexample_stays_text_in_the_reports(bill):
    bill.write(".kiro/specs/x/requirements.md", "### Requirement 1\n\n1. WHEN shown THEN it SHALL be short\n")
    bill.write(
        TEST,
        """
        from hypothesis import given, strategies as st
        class Odd:
            def __repr__(self): raise ValueError
        # **Validates: Requirements 1.1**
        @given(text=st.just("```\\n# <img src=x>"), odd=st.builds(Odd))
        def test_short(text, odd):
            raise AssertionError(text)
        """,
    )
    assert "cannot be printed" in play(bill).counterexamples[0].arguments["odd"]

    report = bill.json("pgs", "report")

    assert "implementation-bugs.md" in report.next.title
    assert "````\ntext='```" in bill.read(".pcheck/pgs/implementation-bugs.md")
    assert len(report.files) == 4


def test_generate_shows_properties_before_writing_them_and_never_sends_a_body(bill, model, monkeypatch):
    bill.append("spec.md", "- **FR-002**: There MUST be one share each.\n")
    model.replies({"code": PROPERTY.replace("FR-001", "FR-002")})

    assert "FR-002" in bill.ok("pgs", "generate").out
    assert not (bill.root / "tests/test_properties.py").exists()
    assert "def split(total, n): ..." in str(model.requests) and "total // n" not in str(model.requests)

    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert bill.json("pgs", "generate") == {
        "version": 1,
        "uncovered": ["FR-002"],
        "proposal": None,
        "written": False,
    }
    bill.ok("pgs", "generate", "--apply")
    assert bill.json("pgs", "generate").uncovered == []


async def test_in_the_editor_a_counterexample_links_property_and_requirement_and_can_be_resolved(bill):
    bill.write("bill.py", FIX.replace("return", "return total // n * [] +"))
    bill.replace(TEST, "integers(1, 9)", "integers(0, 9)")
    async with editing(bill, trusted=True) as editor:
        await editor.open(TEST)
        await editor.command("pcheck.runProperties")

        (test,), (requirement,) = editor.diagnostics(TEST), editor.diagnostics("spec.md")
        assert "GENERATOR_ISSUE" in test.message
        assert re.search(rf"{TEST}::\w+ fails on \w+=", editor.messages[-1])
        assert test.related_information[0].location.range == requirement.range
        assert requirement.related_information[0].location.range == test.range

        await editor.choose(TEST, "Narrow the generator", 9)
        await editor.save(TEST)
        await editor.choose(TEST, "Run the properties", 9)
        await editor.until(lambda: not editor.diagnostics("spec.md"))


async def test_the_editor_tells_of_a_weakening_that_leaves_no_property(bill):
    play(bill)
    bill.write(TEST, "def test_nothing():\n    assert True\n")
    async with editing(bill, trusted=True) as editor:
        await editor.open(TEST)

        await editor.command("pcheck.runProperties")

        assert "test_sum" in editor.messages[-1]


def test_a_property_that_checks_nothing_covers_nothing(bill):
    bill.replace(TEST, "assert same(sum(split(total, n)), total)", "pass")

    result = play(bill)

    assert (result.status, result.metrics.coverage) == ("BLOCKED", 0)
    assert "test_sum checks nothing" in result.next.title


def test_a_passing_property_that_names_no_real_requirement_is_pointed_out(bill):
    bill.write("bill.py", FIX)
    bill.replace(TEST, "FR-001", "FR-010")

    assert "validates FR-010, which is not in the spec" in play(bill).next.title
