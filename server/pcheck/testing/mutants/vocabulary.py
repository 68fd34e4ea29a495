"""The operators and names that the mutators of both languages know."""

import re

BOUNDARIES = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
REVERSALS = {"<": ">", "<=": ">", ">": "<", ">=": "<"}
ARITHMETIC = {"+": "-", "-": "+", "*": "/", "/": "*", "//": "*", "%": "*", "**": "*", "<<": ">>", ">>": "<<"}
_NEUTRAL_OPERANDS = {"0": ("+", "-", "<<", ">>"), "1": ("*", "/", "//", "**")}

_LOGGERS = re.compile(r"(^|[._])(log|logs|logger|logging|console|warnings|tracer|stderr)\.\w+$", re.I)
_LOGGING_FUNCTIONS = re.compile(r"(^|\.)_?(p?print|print_exc|debug|warn|warning|log(_\w+|[A-Z]\w*)?)$")
_LOGARITHMS = re.compile(r"^(c?math|Math|np|numpy|torch)\.")
_ERRORS = re.compile(r"(Error|Exception|Warning)$")
_WAITS = re.compile(r"(^|\.)(sleep|delay)$")
# A test should not pin what is kept under such a name: words for people, or a figure that only tunes speed.
_INCIDENTAL_NAMES = re.compile(
    r"(msg|message|help|description|timeout|delay|stacklevel|maxsize|(buffer|chunk|cache)_?size)(_?(ms|s|seconds))?$"
    r"|^(log|logger|TYPE_CHECKING|__\w+__)$",
    re.I,
)


def is_incidental_call(callee: str) -> bool:
    """Whether a call only logs, words an error or waits."""
    if _LOGARITHMS.match(callee):
        return False
    return any(pattern.search(callee) for pattern in (_LOGGERS, _LOGGING_FUNCTIONS, _ERRORS, _WAITS))


def is_incidental_name(name: str) -> bool:
    return bool(_INCIDENTAL_NAMES.search(name))


def is_neutral(operator: str, right: str) -> bool:
    """`n + 0` and `n - 0` are the same, as are `n * 1` and `n / 1`."""
    return operator in _NEUTRAL_OPERANDS.get(right.removesuffix(".0"), ())


def chooses_an_operand(left: str, right: str, chosen: list[str]) -> bool:
    """Whether a comparison makes a minimum, a maximum, a clamp or an absolute value.

    Both branches of those agree where the operands are equal, so no test could notice a moved boundary.
    `chosen` has what the branches give, and the variable that they assign to.
    """
    if right == "0" and f"-{left}" in chosen:
        return True
    return left in chosen and right in chosen
