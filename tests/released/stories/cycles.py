"""Cycles, hooks and audits: from the beginning, and from where the release left off."""

import json

from released.stories.halving import INLINE_TEST, REWRITES, START, TESTS, write_the_code

# A stored cycle must be inside its evidence window whenever it is replayed.
DECLARE = "declare TDD_CYCLE --timeout 2000000000"


def whole_cycle(stage):
    stage.start(START)
    stage.json("status")
    stage.run("hook install", exits=0)
    stage.json(DECLARE)
    stage.json("evidence run", exits=1)
    stage.write(TESTS)
    stage.json("evidence run failing_test", exits=0)
    stage.run("evidence rotate-key", exits=0)
    write_the_code(stage)
    stage.write({"green.log": stage.execute(["sh", "run-tests.sh"]).stdout})
    stage.json("evidence inspect green.log")
    stage.json("evidence add green.log --as passing_test", exits=0)
    stage.json("evidence verify", exits=0)
    stage.json("evidence list")
    stage.commit("Halve numbers", allowed=True)


def leave_red(stage):
    stage.start(START)
    stage.run("hook install", exits=0)
    stage.json(DECLARE, exits=0)
    stage.write(TESTS)
    stage.json("evidence run", exits=0)


def leave_inline_red(stage):
    stage.start(START)
    stage.json(DECLARE, exits=0)
    stage.write({"src/lib.rs": START["src/lib.rs"] + INLINE_TEST})
    stage.json("evidence run", exits=0)


def leave_verified(stage):
    leave_red(stage)
    write_the_code(stage)
    stage.json("evidence run", exits=0)


def leave_committed(stage):
    leave_verified(stage)
    stage.commit("Halve numbers", allowed=True)
    stage.json("declare REFACTOR_CYCLE", exits=0)
    stage.json("evidence run", exits=0)
    stage.replace("half.py", "return n / 2", "result = n / 2\n    return result")
    stage.json("evidence run", exits=0)
    stage.commit("Name the result", allowed=True)


def stored_red_goes_green(stage):
    stage.restore("red")
    stage.json("status")
    write_the_code(stage)
    stage.commit("Halve numbers too early", allowed=False)
    stage.json("evidence run", exits=0)
    stage.commit("Halve numbers", allowed=True)


def stored_red_is_reformatted(stage):
    stage.restore("red")
    write_the_code(stage)
    for path in TESTS:
        stage.replace(path, "An even number.", "Four is even.")
    stage.replace("half.test.js", "expect(half(4)).toBe(2)", "expect(half(4))\n    .toBe(2)")
    stage.json("evidence run", exits=0)


def stored_red_is_rewritten(path, assertion, weaker):
    def story(stage):
        stage.restore("red")
        write_the_code(stage)
        stage.replace(path, assertion, weaker)
        stage.json("evidence run", exits=1)
        stage.commit("Halve numbers", allowed=False)

    return story


def stored_inline_red(stage):
    stage.restore("inline-red")
    write_the_code(stage)
    stage.replace("src/lib.rs", "half(6), 3", "half(6), half(6)")
    stage.json("evidence run", exits=1)
    stage.replace("src/lib.rs", "half(6), half(6)", "half(6), 3")
    stage.json("evidence run", exits=0)
    stage.git("add -A")
    stage.json("hook pre-commit", exits=0)


def stored_red_is_deleted(stage):
    stage.restore("red")
    write_the_code(stage)
    (stage.root / "half_test.go").unlink()
    stage.git("add -A")
    stage.json("hook pre-commit", exits=1)
    stage.json("status")
    stage.json("reset")
    stage.json("reset --reason Mistake", exits=0)


def stored_verified(stage):
    stage.restore("verified")
    stage.git("add -A")
    stage.json("hook pre-commit", exits=0)
    skipping = {"command": "git commit --no-verify -m Halve"}
    event = {
        "hook_event_name": "PreToolUse",
        "cwd": str(stage.root),
        "tool_name": "Bash",
        "tool_input": skipping,
    }
    stage.run("hook claude", read=json.loads, stdin=json.dumps(event))
    stage.commit("Halve numbers", allowed=True)
    stage.json("status")


def stored_commits(stage):
    stage.restore("committed")
    stage.json("audit HEAD~2..HEAD", exits=0)
    stage.json("audit HEAD~2..HEAD --replay", exits=0)
    stage.run("hook uninstall", exits=0)
    stage.note("hooks left", sorted(path.name for path in stage.root.glob(".git/hooks/*")))
    stage.write({"double.py": "def double(n):\n    return n * 2\n"})
    stage.commit("Double numbers, with no cycle", allowed=True)
    stage.json("audit HEAD~1..HEAD", exits=1)


def stored_hooks_are_installed_over(stage):
    stage.restore("verified")
    stage.run("hook install", exits=0)
    stage.commit("Halve numbers", allowed=True)


STATES = {
    "red": leave_red,
    "inline-red": leave_inline_red,
    "verified": leave_verified,
    "committed": leave_committed,
}
STORIES = {
    "cycle": whole_cycle,
    "stored-red-goes-green": stored_red_goes_green,
    "stored-red-reformatted": stored_red_is_reformatted,
    **{f"stored-red-rewritten-{name}": stored_red_is_rewritten(*edit) for name, edit in REWRITES.items()},
    "stored-red-inline": stored_inline_red,
    "stored-red-deleted": stored_red_is_deleted,
    "stored-verified": stored_verified,
    "stored-commits": stored_commits,
    "stored-hooks": stored_hooks_are_installed_over,
}
