"""The predicates of fast-check properties."""

from dataclasses import dataclass

from tree_sitter import Node

from pcheck.testing.source.javascript import FUNCTIONS, parse_script, runner_call
from pcheck.testing.source.syntax import descendants, encoded, field, first_line, parts, text


@dataclass(frozen=True)
class Predicate:
    line: int
    """Where the call of `fc.property` or `test.prop` starts."""
    function: Node | None
    """None if it is defined elsewhere, and only named in the call."""

    @property
    def arguments(self) -> tuple[str, ...]:
        """Their names, or none unless every one has a plain name."""
        only = field(self.function, "parameter")
        listed = [only] if only else parts(field(self.function, "parameters"))
        names = [field(each, "pattern") or each for each in listed]
        if all(name.type == "identifier" for name in names):
            return tuple(map(text, names))
        return ()

    @property
    def is_always_true(self) -> bool:
        body = field(self.function, "body")
        if body is None or body.type != "statement_block":
            return text(body) == "true"
        return all(
            each.type == "return_statement" and list(map(text, parts(each))) in ([], ["true"])
            for each in parts(body)
        )

    def with_precondition(self, source: str, condition: str) -> str | None:
        """The whole source, with `fc.pre` at the start of this predicate. None if it is there, or cannot be."""
        body, call = field(self.function, "body"), f"fc.pre({condition})"
        if body is None or call in text(body):
            return None
        data = encoded(source)
        if body.type == "statement_block":
            start = body.named_children[0].start_byte if body.named_children else body.start_byte + 1
            indent = data[body.start_byte + 1 : start].decode()
            added = f"{call};{indent or ' '}"
        elif "&&" in text(body) or "||" in text(body):
            return None  # JavaScript does not allow these beside `??`.
        else:
            start, added = body.start_byte, f"{call} ?? "
        return data[:start].decode() + added + data[start:].decode()


def predicates(path: str, source: str) -> list[Predicate]:
    """In the order of the source."""
    found = []
    for node in descendants(parse_script(path, source)):
        if node.type != "call_expression":
            continue
        if (test := runner_call(node)) and "prop" in test.words:
            found.append(Predicate(first_line(node), test.function))
        elif is_property(node):
            last = parts(field(node, "arguments"))[-1]
            found.append(Predicate(first_line(node), last if last.type in FUNCTIONS else None))
    return found


def is_property(call: Node) -> bool:
    """chai has `assert.property(…)` and `.to.have.property(…)`, which are something else."""
    callee = field(call, "function")
    if text(field(callee, "property") or callee) not in ("property", "asyncProperty"):
        return False
    owner = field(callee, "object")
    if owner and (owner.type != "identifier" or text(owner) == "assert"):
        return False
    return len(parts(field(call, "arguments"))) > 1
