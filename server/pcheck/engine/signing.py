"""Records a person's decision on a check."""

import getpass
from dataclasses import replace
from datetime import UTC, datetime

from pcheck.checks.context import Context, MissingError
from pcheck.checks.signoffs import signables
from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.projects import Subject
from pcheck.engine.traced import requirements_of
from pcheck.engine.workspace import Workspace
from pcheck.formats.fingerprints import signed
from pcheck.formats.text import digest
from pcheck.formats.word_changes import without_spacing
from pcheck.formats.wording import quoted
from pcheck.host.git import Git
from pcheck.host.signoffs import read_signoff, remove_signoff, write_signoff
from pcheck.model.errors import PcheckError
from pcheck.model.verdicts import SignOff

_LONGEST_ID = 50


def user_of(workspace: Workspace) -> str:
    """Before there is a repository, git still knows the user's name."""
    git = workspace.git or Git(workspace.root, workspace.root / ".git", trusted=False)
    name, email = (git.ask("config", key) for key in ("user.name", "user.email"))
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


def withdraw(workspace: Workspace, subject: Subject, name: str) -> str:
    """Removes a sign-off or a rejection. Returns the file that held it."""
    if name not in subject.protocol.signable:
        raise PcheckError(f'"{name}" cannot be signed off, so it has no sign-off to withdraw')
    project = subject.project if subject.protocol.needs_project(name) else None
    return remove_signoff(workspace.files, project, name)


def sign_requirement(
    workspace: Workspace, subject: Subject, name: str, *, approved: bool, reason: str | None
) -> str:
    """Confirms that a requirement's tasks and tests fit its words as they are now. Returns the file that holds that."""
    requirements = requirements_of(Context(workspace.files, subject.protocol, subject.project))
    wordings = " ".join(_wording(each.text) for each in requirements if each.id == name)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    signoff = SignOff(approved, user_of(workspace), now, reason, wordings, ())
    return write_signoff(workspace.files, subject.project, _signoff_name(name), signoff)


def is_signed_off(context: Context, name: str, text: str) -> bool:
    """Whether a person has confirmed the links of a requirement that has these words."""
    signoff = read_signoff(context.files, context.project, _signoff_name(name))
    return signoff is not None and signoff.approved and _wording(text) in (signoff.question or "")


def _signoff_name(requirement_id: str) -> str:
    """A long name would not fit in that of a file."""
    return (
        f"requirement-{requirement_id if len(requirement_id) <= _LONGEST_ID else digest(requirement_id)[:20]}"
    )


def _wording(text: str) -> str:
    return digest(without_spacing(text))
