"""The commands that a client can ask the server to execute."""

from enum import StrEnum


class Command(StrEnum):
    BOARD = "pcheck.board"
    NEXT = "pcheck.next"
    RUN = "pcheck.run"
    APPROVE = "pcheck.approve"
    TRUST = "pcheck.trust"
    REVOKE_TRUST = "pcheck.revokeTrust"
    CORRECT = "pcheck.correct"
    SCAFFOLD = "pcheck.scaffold"
    PROVE = "pcheck.prove"
    DECLARE = "pcheck.declare"
    RUN_EVIDENCE = "pcheck.runEvidence"
    ADD_EVIDENCE = "pcheck.addEvidence"
    VERIFY = "pcheck.verify"
    RESET = "pcheck.reset"
    RUN_PROPERTIES = "pcheck.runProperties"
    CLASSIFY = "pcheck.classify"
    RESOLVE = "pcheck.resolve"
    SHOW_LINKS = "pcheck.showLinks"
    APPROVE_REQUIREMENT = "pcheck.approveRequirement"
    LINK_TEST = "pcheck.linkTest"
