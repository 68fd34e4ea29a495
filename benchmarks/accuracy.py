"""Scores a judge on a labelled set of documents.

    python benchmarks/accuracy.py [--judge rules|model] [--misses] [FOLDER]

FOLDER holds labels.tsv, with the columns path, check and label. Each document is read alone, by the checks of
`spir`. `--judge model` makes a request for each document, with your key.
"""

import argparse
import csv
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.projects import Subject
from pcheck.engine.workspace import Workspace
from pcheck.host import models
from pcheck.model.report import Outcome, Result

# No rule is meant to decide it in general, so it is scored apart.
APART = "spec_defines_what_not_how"


def judged(folder: Path, *, model: bool) -> Iterator[tuple[str, str, Result]]:
    labels: dict[str, dict[str, str]] = defaultdict(dict)
    with (folder / "labels.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["label"] != "unclear":
                labels[row["path"]][row["check"]] = row["label"]
    for path, checks in labels.items():
        with tempfile.TemporaryDirectory() as scratch:
            workspace = Workspace(Path(scratch).resolve())
            for kind in ("specs", "plans"):
                (workspace.root / "codev" / kind).mkdir(parents=True)
                (workspace.root / "codev" / kind / "1-document.md").write_bytes((folder / path).read_bytes())
            evaluation = Evaluation(workspace, Options(model=model, cache=model))
            report = evaluation.report(Subject(workspace.catalog.named("spir"), "1"), list(checks))
        yield from ((path, checks[result.check], result) for result in report.checks)


def score(label: str, result: Result) -> Counter[str]:
    """What one labelled row adds to its check's tally."""
    return Counter(
        {
            "rows": 1,
            "decided": int(result.outcome is not Outcome.UNDECIDED),
            "right": int(result.outcome == label),
            "should fail": int(label == "fail"),
            "passed": int(label == "fail" and result.outcome is Outcome.PASS),
        }
    )


def row(name: str, tally: Counter[str]) -> str:
    def share(part: str, whole: str) -> str:
        return f"{tally[part]:>4}/{tally[whole]:<4}{tally[part] / (tally[whole] or 1):>7.1%}"

    return (
        f"{name:<32}{share('decided', 'rows')}  {share('right', 'decided')}  {share('passed', 'should fail')}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(__file__).with_name("labelled") / "held-out"
    )
    parser.add_argument("--judge", choices=["rules", "model"], default="rules")
    parser.add_argument("--misses", action="store_true", help="list each row that is wrong or undecided")
    arguments = parser.parse_args()
    if arguments.judge == "model" and not models.is_configured():
        sys.exit("--judge model needs ANTHROPIC_API_KEY")
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for path, label, result in judged(arguments.folder, model=arguments.judge == "model"):
        tallies[result.check].update(score(label, result))
        if arguments.misses and result.outcome != label:
            print(f"{path} {result.check}: {result.outcome}, not {label}: {result.reason}")
    print(f"{'check':<32}{'decided':>16}  {'right':>16}  {'false passes':>16}")
    apart = tallies.pop(APART, None)
    for check, tally in sorted(tallies.items()):
        print(row(check, tally))
    print(row("together", sum(tallies.values(), Counter())))
    if apart:
        print(row(APART, apart))


if __name__ == "__main__":
    main()
