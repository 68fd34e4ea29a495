"""The trailers by which a commit says what was verified."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote, unquote

from pcheck.model.testids import TestId
from pcheck.psm.proof.model import Reason

PROOF = "prove"
"""What a claim names in place of a cycle, when a proof verified the commit."""
MOST_TESTS = 50
_TRAILER = re.compile(r"^Pcheck-(Protocol|Root|Content|Test|Red): *(.*?) *$", re.M)
_REASON = re.compile(r"^[ \t]*Pcheck-(Reason|Excused): *(\S.*?) *$", re.M)


@dataclass(frozen=True)
class Claim:
    protocol: str
    contents: tuple[str, ...]
    """Hashes of the change. There are two when the commit may be an amend."""
    tests: tuple[str, ...] = ()
    """Those that went from red to green."""
    red: tuple[str, ...] = ()
    """Those that are committed red."""
    root: str = ""
    """The part of a monorepo that it is about, ending in a slash."""
    reasons: tuple[Reason, ...] = ()

    @property
    def lines(self) -> list[str]:
        values = {
            "Protocol": [self.protocol],
            "Root": [self.root] if self.root else [],
            "Content": [" ".join(self.contents)],
            "Test": self.tests,
            "Red": self.red,
        }
        lines = [f"Pcheck-{key}: {_encoded(value)}" for key, each in values.items() for value in each]
        return lines + [line for reason in self.reasons for line in reason_lines(reason)]


def reason_for(text: str, tests: Sequence[str]) -> Reason:
    """Where the tests are too many to list, their files stand for them."""
    named = [TestId(test) for test in tests]
    if len(named) > MOST_TESTS:
        named = [TestId(file) for file in dict.fromkeys(test.file for test in named)]
    return Reason(text, tuple(named) if all(named) else ())


def reason_lines(reason: Reason) -> list[str]:
    return [f"Pcheck-Reason: {reason.text}", *(f"Pcheck-Excused: {_encoded(test)}" for test in reason.tests)]


def _encoded(text: str) -> str:
    """A test's name is the user's text, and must stay on its one line."""
    return "".join(c if c.isprintable() and c != "%" else quote(c, errors="replace") for c in text)


def read_claim(message: str) -> Claim | None:
    found: dict[str, list[str]] = {"Protocol": [], "Root": [], "Content": [], "Test": [], "Red": []}
    for key, value in _TRAILER.findall(message):
        found[key].append(unquote(value))
    if not found["Protocol"]:
        return None
    return Claim(
        found["Protocol"][-1],
        tuple(" ".join(found["Content"]).split()),
        tuple(found["Test"]),
        tuple(found["Red"]),
        "".join(found["Root"][-1:]),
        read_reasons(message),
    )


def read_reasons(message: str) -> tuple[Reason, ...]:
    """Each is followed by the tests that it is for. One that a person wrote may name none, and is then for all."""
    reasons: list[Reason] = []
    for key, value in _REASON.findall(message):
        if key == "Reason":
            reasons.append(Reason(value))
        elif reasons:
            reasons[-1] = Reason(reasons[-1].text, (*reasons[-1].tests, TestId(unquote(value))))
    return tuple(reasons)


def without_claim(message: str) -> str:
    """Reasons stay, since they are the author's own words."""
    return re.sub(r"(?m)^Pcheck-(?:Protocol|Root|Content|Test|Red):.*\n?", "", message)
