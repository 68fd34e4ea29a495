"""What CI services say, in their variables, about the branch that they are building."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_TARGET_BRANCH_VARIABLES = (
    "GITHUB_BASE_REF",
    "CI_MERGE_REQUEST_TARGET_BRANCH_NAME",  # GitLab
    "CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME",  # GitLab, for a repository on GitHub
    "SYSTEM_PULLREQUEST_TARGETBRANCH",  # Azure Pipelines
    "BITBUCKET_PR_DESTINATION_BRANCH",
    "BUILDKITE_PULL_REQUEST_BASE_BRANCH",
    "CHANGE_TARGET",  # Jenkins
    "CI_COMMIT_TARGET_BRANCH",  # Woodpecker
    "CODEBUILD_WEBHOOK_BASE_REF",
)
# These name the target only while the second variable names a pull request.
_TARGET_DURING_PULL_REQUEST = {
    "TRAVIS_BRANCH": "TRAVIS_PULL_REQUEST",
    "DRONE_TARGET_BRANCH": "DRONE_PULL_REQUEST",
}
_OWN_BRANCH_VARIABLES = (
    "GITHUB_HEAD_REF",
    "GITHUB_REF_NAME",
    "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME",
    "CI_COMMIT_REF_NAME",
    "SYSTEM_PULLREQUEST_SOURCEBRANCH",
    "BUILD_SOURCEBRANCH",
    "BITBUCKET_BRANCH",
    "BUILDKITE_BRANCH",
    "CHANGE_BRANCH",
    "BRANCH_NAME",
    "CI_COMMIT_SOURCE_BRANCH",
    "CODEBUILD_WEBHOOK_HEAD_REF",
    "TRAVIS_PULL_REQUEST_BRANCH",
    "TRAVIS_BRANCH",
    "DRONE_SOURCE_BRANCH",
    "CIRCLE_BRANCH",
)
_SIGNS_OF_A_SERVICE = ("CI", "GITHUB_ACTIONS", "GITLAB_CI", "TF_BUILD", "JENKINS_URL")


@dataclass(frozen=True)
class Hint:
    """A branch or commit, and the variable or field that named it."""

    name: str
    source: str
    is_branch: bool = False


class Service:
    """Outside CI it knows nothing."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self._variables = variables
        self._event = _read_event(variables.get("GITHUB_EVENT_PATH"))

    @property
    def is_present(self) -> bool:
        return any(self._variable(name) for name in _SIGNS_OF_A_SERVICE)

    @property
    def own_branch(self) -> str | None:
        """Most services check out a commit, so git does not know the branch's name."""
        return next(filter(None, map(self._variable, _OWN_BRANCH_VARIABLES)), None)

    @property
    def targets(self) -> list[Hint]:
        """What a pull request would be merged into, the most exact first.

        A merge checkout holds the target's newest commits, so the commit that a request began from comes last.
        """
        branches = [
            *_TARGET_BRANCH_VARIABLES,
            *(name for name, request in _TARGET_DURING_PULL_REQUEST.items() if self._variable(request)),
        ]
        hints = [
            self._from_event("merge_group.base_sha"),
            self._from_variable("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"),
            self._from_variable("CI_MERGE_REQUEST_DIFF_BASE_SHA"),
            *(self._from_variable(name, is_branch=True) for name in branches),
            self._from_event("pull_request.base.ref", is_branch=True),
            self._from_event("merge_group.base_ref", is_branch=True),
            self._from_event("pull_request.base.sha"),
        ]
        return [hint for hint in hints if _names_something(hint)]

    @property
    def before_push(self) -> Hint | None:
        """Where the branch stood before this push. None for a new branch."""
        hints = [
            self._from_event("before"),
            self._from_variable("CI_COMMIT_BEFORE_SHA"),
            self._from_variable("DRONE_COMMIT_BEFORE"),
        ]
        return next(filter(_names_something, hints), None)

    @property
    def default_branches(self) -> list[Hint]:
        hints = [
            self._from_event("repository.default_branch", is_branch=True),
            self._from_variable("CI_DEFAULT_BRANCH", is_branch=True),
            self._from_variable("BUILDKITE_PIPELINE_DEFAULT_BRANCH", is_branch=True),
        ]
        return [hint for hint in hints if hint.name]

    def _variable(self, name: str) -> str:
        value = self._variables.get(name, "").strip()
        return "" if value == "false" else value.removeprefix("refs/heads/")

    def _from_variable(self, name: str, *, is_branch: bool = False) -> Hint:
        return Hint(self._variable(name), name, is_branch)

    def _from_event(self, path: str, *, is_branch: bool = False) -> Hint:
        value = self._event
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        name = value.removeprefix("refs/heads/") if isinstance(value, str) else ""
        return Hint(name, f"the event's {path}", is_branch)


def _names_something(hint: Hint) -> bool:
    """Services write a commit of all zeros where there is none."""
    return bool(hint.name if hint.is_branch else hint.name.strip("0"))


def _read_event(path: str | None) -> Any:
    """GitHub's description of what started the run. Without it, the variables still serve."""
    try:
        return json.loads(Path(path).read_bytes()) if path else None
    except (OSError, ValueError):
        return None
