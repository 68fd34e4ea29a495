from support.editor import editing
from support.repo import PCHECK, READY_SPEC, SPEC


def test_verbose_logs_each_step_and_leaves_the_output_alone(repo):
    repo.protocol("checks:\n  greets: {type: command, run: echo hello}\n")

    quiet, verbose = (
        repo.run(PCHECK, *options, "greets", "--format", "json") for options in ([], ["--verbose"])
    )

    assert verbose.out == quiet.out
    assert ("Running `echo hello`" in verbose.err, "greets is pass" in verbose.err) == (True, True)
    assert "DEBUG" not in quiet.err


async def test_the_server_keeps_a_log(repo, home):
    repo.write(SPEC, READY_SPEC)

    async with editing(repo) as editor:
        await editor.open(SPEC)

    assert f"Evaluated {repo.root}" in next(home.rglob("server.log")).read_text()
