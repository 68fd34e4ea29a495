import os

import pytest

from support.shop import Shop

SERVICES = (
    "CI",
    "GITHUB_",
    "GITLAB_",
    "SYSTEM_",
    "BUILD",
    "BITBUCKET_",
    "CHANGE_",
    "BRANCH_NAME",
    "CODEBUILD_",
)
MORE_SERVICES = ("TRAVIS", "DRONE", "JENKINS_", "TF_BUILD")


@pytest.fixture(autouse=True)
def outside_ci(monkeypatch):
    """These tests may themselves be running in a pipeline."""
    for name in [name for name in os.environ if name.startswith((*SERVICES, *MORE_SERVICES))]:
        monkeypatch.delenv(name)


@pytest.fixture
def shop(tmp_path):
    return Shop.init(tmp_path / "shop")
