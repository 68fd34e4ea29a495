"""Whether a project was built, as far as commits show. Many teams build from a spec and never tick a box."""

from collections.abc import Iterable

from pcheck.engine.projects import Subject
from pcheck.formats import patterns
from pcheck.host.activity import Activity
from pcheck.model.cached import cached_property

_FEWEST_FILES_OF_A_BUILD = 4
"""A commit that changes this much code is more than a touch in passing."""


class Builds:
    """Among the commits made since a time."""

    def __init__(self, activity: Activity, since: int) -> None:
        self._activity = activity
        self._since = since
        self._paths: dict[str, list[str]] = {}

    def any_brings_code(self, commits: Iterable[str], subject: Subject) -> bool:
        return any(self._code_files(commit, subject) >= _FEWEST_FILES_OF_A_BUILD for commit in commits)

    def naming(self, subject: Subject) -> list[str]:
        """The commits whose message has its id. An id of one word, such as "export", would be there by chance."""
        name = (subject.project or "").casefold()
        return (
            [commit for commit, message in self._messages.items() if name in message] if "-" in name else []
        )

    @cached_property
    def _messages(self) -> dict[str, str]:
        return {
            commit: text.casefold() for commit, text in self._activity.messages_since(self._since).items()
        }

    def _code_files(self, commit: str, subject: Subject) -> int:
        if commit not in self._paths:
            self._paths[commit] = self._activity.all_paths(commit)
        return sum(
            not path.startswith(".") and not patterns.matches(subject.protocol.exempt, path)
            for path in self._paths[commit]
        )
