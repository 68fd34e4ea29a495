"""What a repository's protocols say about proofs."""

from dataclasses import dataclass, replace
from typing import cast

from pcheck.config.catalog import Catalog
from pcheck.model.checks.commands import Tests
from pcheck.model.protocol import TEST_COMMAND, Protocol


@dataclass(frozen=True)
class Rules:
    protocol: Protocol
    """It has the exempt paths and the test files."""
    check: Tests
    """How the tests are run. `{test_command}` is left in it only if the command has to be detected."""
    setup: str | None
    coverage_report: str | None
    needs_no_tests: tuple[str, ...]


def rules_in_force(base: Catalog, new: Catalog, timeout: float | None = None) -> Rules:
    """The base's, so that a change cannot exempt itself. It may only say how to set up, or where a report is."""
    return _rules(base, new, base.for_cycle(None), base.test_check, timeout)


def rules_of_step(catalog: Catalog, protocol: Protocol, check: str) -> Rules:
    """For a step of a declared cycle, which runs the tests in its own way."""
    return _rules(catalog, catalog, protocol, cast(Tests, protocol.checks[check]), None)


def _rules(base: Catalog, new: Catalog, protocol: Protocol, check: Tests, timeout: float | None) -> Rules:
    if command := base.test_command(protocol):
        check = replace(check, run=check.run.replace(TEST_COMMAND, command))
    needs_no_tests = (pattern for each in (protocol, *base.own_protocols) for pattern in each.needs_no_tests)
    return Rules(
        protocol,
        replace(check, timeout=timeout or check.timeout, accept_exit_code=False),
        base.shared_setting("test_setup") or new.shared_setting("test_setup"),
        base.shared_setting("coverage_report") or new.shared_setting("coverage_report"),
        tuple(dict.fromkeys(needs_no_tests)),
    )
