"""How the base is found."""

import json

import pytest

from support.shop import SPEC, Shop, blockers


@pytest.fixture
def commits(shop):
    """`topic` leaves `release`, which has left `main`."""
    main = shop.start("release")
    shop.write("NOTES.md", "Release\n")
    release = shop.start("topic")
    shop.add(SPEC)
    shop.commit()
    return {"main": main, "release": release}


def clone(shop, *options):
    shop.git("clone", "-q", *options, shop.root.as_uri(), "../clone")
    return Shop(shop.root.parent / "clone")


@pytest.mark.parametrize(
    ("variables", "event", "base"),
    [
        ({}, None, "main"),
        ({"GITHUB_BASE_REF": "release"}, {"pull_request": {"base": {"sha": "<main>"}}}, "release"),
        ({}, {"merge_group": {"base_sha": "<release>"}}, "release"),
        ({"GITHUB_BASE_REF": ""}, {"before": "<release>"}, "release"),
        ({}, {"before": "0" * 40}, "main"),
        ({}, {"before": "1" * 40}, "main"),
        ({"CI_MERGE_REQUEST_DIFF_BASE_SHA": "<release>"}, None, "release"),
        ({"SYSTEM_PULLREQUEST_TARGETBRANCH": "refs/heads/release"}, None, "release"),
        ({"TRAVIS_BRANCH": "release", "TRAVIS_PULL_REQUEST": "false"}, None, "main"),
    ],
)
def test_the_service_names_the_base(shop, commits, monkeypatch, tmp_path, variables, event, base):
    def filled(text):
        return text.replace("<main>", commits["main"]).replace("<release>", commits["release"])

    for name, value in variables.items():
        monkeypatch.setenv(name, filled(value))
    if event:
        (tmp_path / "event.json").write_text(filled(json.dumps(event)))
        monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event.json"))
    checkout = clone(shop)
    checkout.git("checkout", "-q", "--detach")

    assert checkout.json("ci").base.commit == commits[base]


def test_a_merge_checkout_does_not_answer_for_the_targets_newer_commits(shop, commits, monkeypatch):
    shop.git("checkout", "-q", "release")
    shop.write("specs/002-tips/spec.md", "TODO\n")
    shop.commit()
    checkout = clone(shop)
    checkout.git("checkout", "-q", "--detach")
    checkout.git("merge", "-q", "--no-edit", "origin/topic")
    monkeypatch.setenv("GITHUB_BASE_REF", "release")
    result = checkout.json("ci")

    assert (result.outcome, [report.project for report in result.reports]) == ("pass", ["001-till"])


@pytest.mark.parametrize(
    ("option", "target", "cure"),
    [
        ("--depth=1", "", "fetch-depth: 0"),
        ("--single-branch", "", "--base"),
        ("--single-branch", "main", "git fetch origin main"),
    ],
)
def test_without_a_base_it_is_undecided_and_gives_the_cure(shop, commits, monkeypatch, option, target, cure):
    monkeypatch.setenv("GITHUB_BASE_REF", target)
    run = clone(shop, option).pcheck("ci")

    assert (run.code, cure in run.out) == (3, True)


def test_a_part_of_a_monorepo_is_judged_and_nothing_is_written(shop):
    def files():
        return {path: path.stat().st_mtime_ns for path in shop.root.rglob("*") if path.is_file()}

    shop.add(SPEC)
    shop.move("specs", "app/specs")
    shop.start()
    shop.append(f"app/{SPEC}", "\nThe fee is TBD.\n")
    shop.write("other/main.py", "CHANGED = True\n")
    before = files()
    result = shop.json("ci", "-C", "app")

    assert (blockers(result), result.proof) == (["unresolved-marker"], None)
    assert files() == before


def test_what_an_earlier_step_left_behind_is_no_code(shop, commits, monkeypatch):
    monkeypatch.setenv("CI", "true")
    shop.write("report.json", "{}")

    assert shop.json("ci").proof is None
