"""Scores the wording warnings on the requirements that the authors of ARTA labelled.

    python benchmarks/wording.py [--half held-out|tuning] [--misses] FOLDER

FOLDER is dataset/zenodo_r1/DS1_Evaluation in a clone of https://github.com/m-zakeri/ARTA. Reading it needs openpyxl.
A checksum of its words puts each requirement in one half, so that copies of a requirement fall in the same half.
"""

import argparse
import re
import sys
import tempfile
import warnings
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.projects import Subject
from pcheck.engine.workspace import Workspace

WORKBOOK = "001_dataset1kv1.xlsx"
SMELLS = ("Subjective_lang.", "Ambiguous_adv._adj.", "Loophole", "Nonverifiable_term")
RULES = ("vague-term", "unmeasurable-term", "escape-clause")
"""The rules that look for those smells. The set has no labels for the other rules."""


def labelled(workbook: Path, half: str) -> Iterator[tuple[str, list[str]]]:
    """Each requirement, with the terms that are labelled in it."""
    try:
        import openpyxl
    except ImportError:
        sys.exit("reading the workbook needs openpyxl; run `pip install openpyxl`")
    warnings.filterwarnings("ignore", module="openpyxl")  # It warns of page headers that it cannot parse.
    header, *rows = openpyxl.load_workbook(workbook).worksheets[0].values
    for row in rows:
        text = " ".join(str(row[0]).split())
        if ("tuning", "held-out")[zlib.crc32(text.encode()) % 2] == half:
            cells = (str(row[header.index(smell)] or "") for smell in SMELLS)
            yield text, [term for cell in cells for term in cell.split("*") if words_of(term)]


def marked(requirement: str) -> list[str]:
    """The words that pcheck marks when this is a spec's only requirement."""
    line = f"- {requirement}"
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Workspace(Path(scratch).resolve())
        workspace.files.create("specs/one.md", f"# Spec\n\n## Requirements\n\n{line}\n")
        subject = Subject(workspace.catalog.named("generic"), "one")
        (result,) = Evaluation(workspace, Options()).report(subject, ["requirements_worded_well"]).checks
    places = [finding.place for finding in result.findings if finding.rule in RULES]
    return [line[place.column - 1 : place.end_column - 1] for place in places]


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def sharing_a_word(terms: list[str], others: list[str]) -> int:
    return sum(any(words_of(term) & words_of(other) for other in others) for term in terms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=["held-out", "tuning"], default="held-out")
    parser.add_argument("--misses", action="store_true", help="list each warning that matches no label")
    arguments = parser.parse_args()
    if not (arguments.folder / WORKBOOK).is_file():
        sys.exit(f"{arguments.folder} has no {WORKBOOK}; name ARTA's DS1_Evaluation folder")
    tally: Counter[str] = Counter()
    for text, labels in labelled(arguments.folder / WORKBOOK, arguments.half):
        marks = marked(text)
        agreed = sharing_a_word(marks, labels)
        tally.update(requirements=1, marks=len(marks), agreed=agreed, labels=len(labels))
        tally.update(found=sharing_a_word(labels, marks), warned=int(bool(marks)), smelly=int(bool(labels)))
        tally.update(both=int(bool(marks and labels)))
        if arguments.misses and agreed < len(marks):
            print(f"{marks}, labelled {labels}: {text}")

    def share(part: str, whole: str) -> str:
        return f"{tally[part]}/{tally[whole]}, {tally[part] / (tally[whole] or 1):.1%}"

    print(f"{tally['requirements']} requirements in the {arguments.half} half")
    print(f"by term:        precision {share('agreed', 'marks')}; recall {share('found', 'labels')}")
    print(f"by requirement: precision {share('both', 'warned')}; recall {share('both', 'smelly')}")


if __name__ == "__main__":
    main()
