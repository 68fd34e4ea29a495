"""What an audit says of one commit, and what it needs in order to run that commit's tests."""

import typing
from dataclasses import dataclass

from pcheck.engine.workspace import Workspace
from pcheck.host.history import Commit
from pcheck.model.protocol import Protocol
from pcheck.model.report import Outcome
from pcheck.psm.commits.claims import Claim


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    reason: str
    output: str = ""
    """The end of what the test runner printed, where that is the explanation."""


class Replays(typing.Protocol):
    """It is passed in, since a git hook audits commits too and should not wait for the code that runs tests."""

    def cycle(self, workspace: Workspace, commit: Commit, claim: Claim, protocol: Protocol) -> Verdict: ...

    def proof(self, workspace: Workspace, commit: Commit) -> Verdict: ...
