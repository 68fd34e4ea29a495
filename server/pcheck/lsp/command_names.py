"""The commands that a client can ask the server to execute."""

from enum import StrEnum


class Command(StrEnum):
    BOARD = "pcheck.board"
    NEXT = "pcheck.next"
    RUN = "pcheck.run"
    APPROVE = "pcheck.approve"
    WITHDRAW = "pcheck.withdraw"
    WAIVE = "pcheck.waive"
    EXPLAIN = "pcheck.explain"
    NEW_SPEC = "pcheck.newSpec"
    INSTALL_HOOK = "pcheck.installHook"
    TRACE_REPORT = "pcheck.traceReport"
    SHOW_PLACE = "pcheck.showPlace"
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


SET_API_KEY = "pcheck.setApiKey"
"""A client's own command. It is offered only to one that says `canStoreKey` when it connects."""
