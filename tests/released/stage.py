"""Where a story is played: a repository, a home folder and one installed pcheck. It notes what pcheck answers."""

import json
import os
import re
import shlex
import subprocess

from released import state

GIT_SETTINGS = "[user]\nname = Tester\nemail = tester@example.test\n[init]\ndefaultBranch = main\n"
TIME_FIELDS = {"at", "declared_at"}


class Stage:
    def __init__(self, folder, program, checkout, cache):
        """`checkout` is the source that `program` came from. Stages may share `cache`, which saves time."""
        self.root = folder.resolve() / "repo"
        self.home = folder.resolve() / "home"
        self.program = program
        self.checkout = checkout
        self.answers = {}
        self.environment = {
            "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(self.home),
            "XDG_CONFIG_HOME": str(self.home / "config"),
            "XDG_CACHE_HOME": str(cache),
            "PYTHONPYCACHEPREFIX": str(cache / "bytecode"),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_AUTHOR_DATE": "2025-01-01T12:00:00Z",
            "GIT_COMMITTER_DATE": "2025-01-01T12:00:00Z",
            "LANG": "C.UTF-8",
        }
        self.root.mkdir(parents=True)
        self.home.mkdir()
        (self.home / ".gitconfig").write_text(GIT_SETTINGS)
        self.git("init --template=")

    def start(self, files):
        self.write(files)
        self.git("add -A")
        self.git("commit -m Start")

    def restore(self, name):
        """Starts from a repository and a config folder as the release left them."""
        state.restore(self, name)

    def write(self, files):
        for path, text in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_text(text, encoding="utf-8")

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def replace(self, path, old, new):
        assert old in self.read(path), f"{path} does not contain {old!r}"
        self.write({path: self.read(path).replace(old, new)})

    def execute(self, words, stdin=""):
        return subprocess.run(
            words, cwd=self.root, env=self.environment, input=stdin, capture_output=True, encoding="utf-8"
        )

    def git(self, arguments):
        done = self.execute(["git", *shlex.split(arguments)])
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def run(self, arguments, *, read=None, stdin="", exits=None):
        """Runs pcheck, and notes its exit code and what `read` makes of its output.

        `exits` is for a step that is the point of its story, so that no recording can say otherwise.
        """
        done = self.execute([str(self.program), *shlex.split(arguments)], stdin)
        said = f"pcheck {arguments} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
        assert "Traceback" not in done.stderr, said
        assert exits in (None, done.returncode), said
        answer = {"exit": done.returncode}
        if read and done.stdout.strip():
            answer["output"] = read(done.stdout)
        self.note(f"pcheck {arguments}", answer)
        return answer.get("output")

    def json(self, arguments, *, exits=None):
        return self.run(f"{arguments} --format json", read=json.loads, exits=exits)

    def commit(self, subject, *, allowed):
        """Commits everything, through whatever hooks are installed, and notes the trailers."""
        self.git("add -A")
        done = self.execute(["git", "commit", "-m", subject])
        assert (done.returncode == 0) == allowed, done.stdout + done.stderr
        trailers = self.git("log -1 --format=%(trailers)").strip().splitlines() if allowed else []
        self.note(f"git commit -m '{subject}'", {"exit": done.returncode, "trailers": trailers})

    def note(self, step, answer):
        name, times = step, 1
        while name in self.answers:
            times += 1
            name = f"{step} ({times})"
        self.answers[name] = self._normalised(answer)

    def _normalised(self, value, field=None):
        """Replaces what differs from run to run: paths, times and hashes, of which key ids are one kind."""
        if isinstance(value, dict):
            return {self._normalised(key): self._normalised(each, key) for key, each in value.items()}
        if isinstance(value, list):
            if field == "command" and "--reason" in value[-2:-1]:
                value = [*value[:-1], "<reason>"]  # A suggested reason is prose.
            return [self._normalised(each, field) for each in value]
        if field in TIME_FIELDS and isinstance(value, int | float):
            return 0
        if not isinstance(value, str):
            return value
        value = value.replace(self.root.as_uri(), "file://<root>")
        for path, name in [(self.root, "<root>"), (self.home, "<home>"), (self.checkout, "<pcheck>")]:
            value = value.replace(str(path), name)
        value = re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)?", "<time>", value)
        return re.sub(r"\b[0-9a-f]{7,}\b", "<hash>", value)
