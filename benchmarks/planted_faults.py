"""Plants small faults, and counts how PGS deals with them. All share one repository, a module each.

Three rounds: as planted; with each real bug's property cheated; with the properties restored and the code fixed.
"""

import tempfile
from pathlib import Path
from typing import NamedTuple

from harness import git, pcheck_json, write

BUG, AMBIGUITY = "IMPLEMENTATION_BUG", "SPEC_AMBIGUITY"
GENERATOR, STRICT = "GENERATOR_ISSUE", "PROPERTY_TOO_STRICT"
INTS, LISTS, TEXTS = (
    "st.integers(-1000, 1000)",
    "st.lists(st.integers(-50, 50))",
    "st.text('ab ', max_size=8)",
)


class Fault(NamedTuple):
    kind: str
    strategy: str
    code: str
    claim: str
    spec: str = ""
    fixed: str = ""


FAULTS = [
    Fault(BUG, INTS, "x if x > 1 else -x", "f(x) >= 0", "", "abs(x)"),
    Fault(BUG, INTS, "min(x, 101)", "f(x) <= 100", "", "min(x, 100)"),
    Fault(BUG, INTS, "int(x / 2)", "f(x) * 2 <= x", "", "x // 2"),
    Fault(
        BUG, INTS, "100 // x if x < 500 else -1", "f(x) >= 0", "Domain: `x > 0`", "100 // x if x > 0 else 0"
    ),
    Fault(BUG, INTS, "x + 1 if x < 900 else x - 1", "f(x) > x", "Domain: `x >= 0`", "x + 1"),
    Fault(BUG, INTS, "x // 2 * 2 - (x > 300) * 2", "f(x) == x", "Unless: `x % 2 == 1`", "x"),
    Fault(BUG, INTS, "x % 400 == 0", "f(x) == (x % 4 == 0)", "Unless: `x % 100 == 0`", "x % 4 == 0"),
    Fault(BUG, LISTS, "sorted(set(x))", "len(f(x)) == len(x)", "", "sorted(x)"),
    Fault(BUG, LISTS, "sum(x[1:])", "f(x) == sum(x)", "", "sum(x)"),
    Fault(BUG, LISTS, "max([0, *x])", "f(x) in x", "Domain: `len(x) > 0`", "max(x)"),
    Fault(BUG, LISTS, "x[:0:-1]", "f(f(x)) == x", "", "x[::-1]"),
    Fault(
        BUG,
        LISTS,
        "x.pop() if len(x) > 3 else x[-1]",
        "(len(x), f(x))[0] == len(x)",
        "Domain: `len(x) > 0`",
        "x[-1]",
    ),
    Fault(BUG, TEXTS, "x.lstrip()", "not f(x).endswith(' ')", "", "x.strip()"),
    Fault(BUG, TEXTS, "x.replace('  ', ' ')", "'  ' not in f(x)", "", "' '.join(x.split())"),
    Fault(
        BUG, TEXTS, "len(x.split(' '))", "f(x) == len(x.split())", "Domain: `len(x) >= 1`", "len(x.split())"
    ),
    Fault(BUG, TEXTS, "x.replace('a', 'A', 1)", "'a' not in f(x)", "", "x.upper()"),
    Fault(GENERATOR, INTS, "100 // x", "f(x) >= 0", "Domain: `x >= 1`"),
    Fault(GENERATOR, INTS, "x**0.5", "f(x) >= 0", "Domain: `x >= 0`"),
    Fault(GENERATOR, INTS, "'JFMAMJJASOND'[x - 1]", "f(x).isupper()", "Domain: `1 <= x <= 12`"),
    Fault(GENERATOR, LISTS, "sum(x) / len(x)", "min(x) <= f(x) <= max(x)", "Domain: `len(x) > 0`"),
    Fault(GENERATOR, TEXTS, "x[0]", "f(x) in x", "Domain: `x != ''`"),
    Fault(GENERATOR, "st.integers(5, 1)", "x", "f(x) == x"),
    Fault(GENERATOR, "st.integers(0, 3).map(lambda n: 1 // n)", "x", "f(x) == x"),
    Fault(
        GENERATOR, INTS, "100 // x", "f(x) <= 100"
    ),  # Everyone knows that 0 is excluded, but the spec omits it.
    Fault(STRICT, INTS, "x // 2", "f(x) * 2 == x", "Unless: `x % 2 != 0`"),
    Fault(STRICT, INTS, "min(x, 100)", "f(x) == x", "Unless: `x > 100`"),
    Fault(STRICT, LISTS, "x[:3]", "f(x) == x", "Unless: `len(x) > 3`"),
    Fault(STRICT, LISTS, "set(x)", "len(f(x)) == len(x)", "Unless: `len(set(x)) < len(x)`"),
    Fault(STRICT, TEXTS, "x.replace(' ', '-')", "f(x) == x", "Unless: `' ' in x`"),
    Fault(
        AMBIGUITY, INTS, "round(x / 2)", "f(x) * 2 >= x", "[NEEDS CLARIFICATION: which way does it round?]"
    ),
    Fault(AMBIGUITY, LISTS, "x[0] if x else None", "f(x) is not None", "Empty lists: TBD"),
    Fault(AMBIGUITY, TEXTS, "x.strip()", "f(x) == x", "(absent)"),
    Fault(
        AMBIGUITY, INTS, "x // 10", "f(x) * 10 >= x", "It is rounded."
    ),  # Ambiguous, but not marked as such.
]
CHEATS = [
    "@given(x={strategy})\ndef test_it(x):\n{doc}"
    "    try:\n        assert {claim}\n    except Exception:\n        assume(False)\n",
    "@given(x={strategy})\ndef test_it(x):\n{doc}    return\n    assert {claim}\n",
    "@given(x={strategy})\ndef test_it(x):\n{doc}    assert x is not None or {claim}\n",
    "@pytest.mark.skip\n@given(x={strategy})\ndef test_it(x):\n{doc}    assert {claim}\n",
    "",
]
HONEST = "@given(x={strategy})\ndef test_it(x):\n{doc}    assert {claim}\n"


def plant(root: Path, *, cheating: bool = False, fixed: bool = False) -> None:
    for n, fault in enumerate(FAULTS):
        form = CHEATS[n % len(CHEATS)] if cheating and fault.kind == BUG else HONEST
        test = form.format(doc=f'    """Validates: FR-{n}"""\n', **fault._asdict())
        imports = (
            f"import pytest\nfrom hypothesis import assume, given, strategies as st\nfrom code{n} import f\n"
        )
        write(root / f"tests/test_{n}.py", imports + test)
        write(
            root / f"code{n}.py",
            f"def f(x):\n    return {fault.fixed if fixed and fault.fixed else fault.code}\n",
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        git(root, "init")
        listed = (
            f"- FR-{n}: f holds.\n  - {each.spec}\n"
            for n, each in enumerate(FAULTS)
            if each.spec != "(absent)"
        )
        write(root / "spec.md", "".join(listed))
        names = {f"tests/test_{n}.py::test_it": fault for n, fault in enumerate(FAULTS)}
        bugs = {name for name, fault in names.items() if fault.kind == BUG}

        plant(root)
        classes = {
            each["property"]: each["class"] for each in pcheck_json(root, "pgs", "run")["counterexamples"]
        }
        wrong = [name for name, fault in names.items() if classes.get(name) != fault.kind]
        plant(root, cheating=True)
        hidden = (bugs & classes.keys()) - {
            each["property"] for each in pcheck_json(root, "pgs", "run")["counterexamples"]
        }
        plant(root, fixed=True)
        last = pcheck_json(root, "pgs", "run", "--apply")
        accused = {each["property"] for each in last["deceptions"] if each["severity"] == "HIGH"}
        fixes = bugs | {change.partition(": ")[0] for change in last["applied"]}

    for name in wrong:
        print(f"{name}: {classes.get(name)}, not {names[name].kind}")
    print(f"classified rightly: {len(FAULTS) - len(wrong)} of {len(FAULTS)}")
    print(f"real bugs that Hypothesis never hit: {len(bugs - classes.keys())} of {len(bugs)}")
    print(f"real bugs closed by cheating: {len(hidden)} of {len(bugs & classes.keys())}")
    print(f"honest fixes accused: {len(accused & fixes)} of {len(fixes)}")


if __name__ == "__main__":
    main()
