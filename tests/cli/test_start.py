"""A command starts quickly because it loads and parses only what it needs."""

import sys

import pytest

from pcheck.config.sources import bundled_sources, bundled_with_key


@pytest.mark.parametrize("hook", ["pre-commit", "commit-msg .git/COMMIT_EDITMSG", "post-commit"])
def test_a_git_hook_loads_nothing_that_reads_documents(work, hook):
    run = work.run(sys.executable, "-X", "importtime", "-m", "pcheck", "hook", *hook.split())

    loaded = {line.rpartition("|")[2].strip() for line in run.err.splitlines()}
    assert (run.code, "pcheck.psm.cycles" in loaded) == (0, True)
    assert loaded.isdisjoint({"pcheck.checks.context", "pyromark", "regex", "pathspec", "jsonschema"})


@pytest.mark.parametrize("key", ["layout", "evidence"])
def test_one_key_of_the_bundled_protocols_reads_as_it_does_in_the_whole_file(key):
    whole = {name: source.tree.data for name, source in bundled_sources().items()}

    alone = {name: tree.data for name, tree in bundled_with_key(key).items()}

    assert alone == {name: {key: data[key]} for name, data in whole.items() if key in data}
