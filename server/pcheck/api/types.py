"""The shared data types that results are made of, so that a caller needs to import only `pcheck.api`."""

from pcheck.model.errors import CancelledError, PcheckError
from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Judge, Next, Outcome, Place, Problem, Report, Result, Severity, Stage
from pcheck.model.testruns import Run

__all__ = [
    "CancelledError",
    "Finding",
    "Judge",
    "Next",
    "Outcome",
    "PcheckError",
    "Place",
    "Problem",
    "Protocol",
    "Report",
    "Result",
    "Run",
    "Severity",
    "Stage",
]
