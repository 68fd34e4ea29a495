"""What else was written on the occasion when a line was."""

import re

from pcheck.host.activity import Activity
from pcheck.host.git import Git

_DAY = 24 * 3600


def paths_written_with(git: Git, path: str, line: int) -> list[str]:
    """Those of the line's last commit and of the day before it, or the uncommitted ones if the line is."""
    blame = git.ask("--literal-pathspecs", "blame", "--porcelain", "-L", f"{line},{line}", "--", path) or ""
    commit, when = blame.partition(" ")[0], re.search(r"^committer-time (\d+)$", blame, re.M)
    activity = Activity(git, ())
    if not (commit.strip("0") and when):
        return activity.uncommitted()
    return [path for each in activity.commits_since(int(when[1]) - _DAY, commit) for path in each.paths]
