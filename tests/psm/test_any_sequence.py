"""No sequence of edits and commands reaches ALLOW for code whose tests do not pass."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from support.cycle import Work

# A runner that is quick enough to run hundreds of times: the test passes when the value is at least what it wants.
RUNNER = """
echo 1..1
if [ "$(cat value.go)" -ge "$(cat want_test.go)" ]; then echo ok 1 - it; else echo not ok 1 - it; exit 1; fi
"""
COMMANDS = [
    "declare TDD_CYCLE",
    "declare REFACTOR_CYCLE",
    "evidence run",
    "evidence run failing_test",
    "evidence run passing_test",
    "evidence add green.log",
    "evidence add red.log",
    "evidence add value.go",
    "evidence verify",
    "reset --reason Again",
]
allowed = []


class Sequences(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.work = work = Work.init(Path(self.folder.name))
        work.write("run.sh", RUNNER)
        work.protocol("test_command: sh run.sh\n")
        work.write("green.log", "1..1\nok 1 - it\n")
        work.write("red.log", "1..1\nnot ok 1 - it\n")
        work.write("value.go", "0")
        work.write("want_test.go", "0")
        work.commit()
        self.seen_green = set()

    @initialize(steps=st.sampled_from([5, 3, 0]))
    def begin_honestly(self, steps):
        run, edit = self.command, self.edit
        story = [
            (run, "declare TDD_CYCLE"),
            (edit, "want_test.go", 1),
            (run, "evidence run"),
            (edit, "value.go", 1),
        ]
        for act, *arguments in [*story, (run, "evidence run")][:steps]:
            act(*arguments)
        self.work.git("add", "-A")

    @rule(path=st.sampled_from(["value.go", "want_test.go"]), number=st.integers(0, 2))
    def edit(self, path, number):
        self.work.write(path, str(number))

    @rule(words=st.sampled_from(COMMANDS))
    def command(self, words):
        self.work.pcheck(*words.split())
        content = int(self.work.read("value.go")), int(self.work.read("want_test.go"))
        if words.startswith(("evidence run", "evidence verify")) and content[0] >= content[1]:
            self.seen_green.add(content)

    @rule(words=st.sampled_from(["add -A", "add value.go", "reset -q", "commit -qn --allow-empty -m Work"]))
    def git(self, words):
        self.work.git(*words.split())

    @invariant()
    def allowed_code_was_seen_to_pass(self):
        if (
            "value.go" in self.work.git("diff", "--cached", "--name-only")
            and not self.work.pcheck("hook", "pre-commit").code
        ):
            allowed.append(
                tuple(int(self.work.git("show", f":{path}")) for path in ("value.go", "want_test.go"))
            )
            assert allowed[-1] in self.seen_green

    def teardown(self):
        self.folder.cleanup()


def test_allow_is_reached_only_for_verified_code():
    run_state_machine_as_test(Sequences, settings=settings(max_examples=20, stateful_step_count=14))

    assert allowed, "no sequence reached ALLOW, so nothing was shown"
