"""What a round measured of each property, and the warnings that follow from it."""

from collections.abc import Iterator, Mapping

from pcheck.formats.wording import series
from pcheck.pgs.decisions.basis import linked
from pcheck.pgs.model import Measure, Trial
from pcheck.pgs.suite import PropertySuite
from pcheck.pgs.vacuity.model import Verdict

_MOST_DISCARDED = 0.9


def measures_of(
    suite: PropertySuite, verdicts: Mapping[str, Verdict], trials: Mapping[str, Trial]
) -> Iterator[Measure]:
    for name, verdict in verdicts.items():
        requirements = linked(suite.properties[name], suite.requirements)[0]
        trial = trials.get(name) or Trial("error")
        warnings = []
        inputs = trial.examples + trial.discarded
        if not verdict.vacuous and inputs and trial.discarded / inputs >= _MOST_DISCARDED:
            warnings.append(
                f"{name} discards {trial.discarded} of {inputs} inputs. Generate inputs that fit its precondition."
            )
        only_test_of = []
        for requirement in requirements if verdict.accepts_any_result else ():
            others = (verdicts.get(test.id, Verdict()) for test in suite.trace.tests_of(requirement))
            if all(other.vacuous or other.accepts_any_result for other in others):
                only_test_of.append(suite.label(requirement))
        if verdict.has_dead_checks:
            warnings.append(
                f"{name} runs the code, but no input reached any of its assertions. "
                "Generate inputs that pass its guard."
            )
        elif only_test_of:
            warnings.append(
                f"{name} accepts any result, and no other property checks {series(only_test_of)}. "
                "Assert what the result must be."
            )
        yield Measure(
            name,
            tuple(map(suite.label, requirements)),
            trial.examples,
            trial.discarded,
            verdict.vacuous,
            verdict.reason,
            tuple(warnings),
        )
