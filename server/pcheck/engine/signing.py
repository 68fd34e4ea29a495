"""Records a person's decision on a check."""

import getpass
from dataclasses import replace
from datetime import UTC, datetime

from pcheck.checks.context import MissingError
from pcheck.checks.signoffs import signables
from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.projects import Subject
from pcheck.engine.workspace import Workspace
from pcheck.formats.fingerprints import signed
from pcheck.formats.wording import quoted
from pcheck.host.signoffs import write_signoff
from pcheck.model.errors import PcheckError
from pcheck.model.verdicts import SignOff


def user_of(workspace: Workspace) -> str:
    git = workspace.git
    name, email = (git.ask("config", key) if git else None for key in ("user.name", "user.email"))
    return " ".join(filter(None, (name, email and f"<{email}>"))) or getpass.getuser()


def sign(workspace: Workspace, subject: Subject, name: str, *, approved: bool, reason: str | None) -> str:
    """Returns the file that holds the sign-off."""
    check = subject.protocol.checks.get(name)
    if not (check and check.can_be_signed):
        choices = quoted(subject.protocol.signable) or "none in this protocol"
        raise PcheckError(
            f'"{name}" is not a question for a person; those that can be signed off are {choices}'
        )
    context = Evaluation(workspace, Options()).context(subject)
    try:
        files = tuple(
            replace(signed(file.text), git_object=file.git_object) for file in signables(check, context)
        )
    except MissingError as error:
        raise PcheckError(
            f"there is nothing to sign off: no file matches {context.fill(error.pattern)}"
        ) from None
    now = datetime.now(UTC).isoformat(timespec="seconds")
    signoff = SignOff(approved, user_of(workspace), now, reason, check.signed_question, files)
    project = subject.project if subject.protocol.needs_project(name) else None
    return write_signoff(workspace.files, project, name, signoff)
