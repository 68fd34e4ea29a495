"""A repository whose commits can be dated, with a small protocol that has stages."""

import os
import time

from support.repo import Repo

PROTOCOL = """
    name: notes
    tasks: notes/{project}/plan.md
    stages:
      finished:
        - record: {file: "notes/{project}/status.yaml", key: work.phase, matches: shipped}
        - passes: all_done
      dormant_after_days: 30
    checks:
      written: {type: markdown, file: "notes/{project}/idea.md", rule: [use: no_markers]}
      all_done: {type: markdown, file: "notes/{project}/plan.md", rule: [use: tasks_ticked]}
    gates:
      ready: {all: [written]}
      built: {all: [ready, all_done]}
"""


class Notes(Repo):
    def commit_at(self, days_ago, message="Work"):
        date = f"@{int(time.time()) - days_ago * 24 * 3600} +0000"
        self.git("add", "-A")
        assert not self.run(
            "git", "commit", "-m", message, env={**os.environ, "GIT_COMMITTER_DATE": date}
        ).code

    @property
    def stages(self):
        return {report.project: report.stage for report in self.json().reports}
