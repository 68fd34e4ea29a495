"""The JSON of mutants, which proofs and PGS share."""

from typing_extensions import TypedDict

from pcheck.testing.mutants.model import Tally


class SurvivorJson(TypedDict):
    path: str
    line: int
    original: str
    mutated: str


class MutationJson(TypedDict):
    killed: int
    survived: int
    timed_out: int
    crashed: int
    not_compiled: int
    not_tried: int
    unreached: int
    problem: str | None


def mutation_json(tally: Tally) -> MutationJson:
    return {
        "killed": tally.killed,
        "survived": tally.survived,
        "timed_out": tally.timed_out,
        "crashed": tally.crashed,
        "not_compiled": tally.not_compiled,
        "not_tried": tally.not_tried,
        "unreached": tally.unreached,
        "problem": tally.problem,
    }
