"""Takes back the findings that blame a project for lacking what its own workflow does not ask for."""

from dataclasses import replace

from pcheck.checks.context import Context, UndecidedError
from pcheck.checks.queries import Finder
from pcheck.checks.workflows import Workflow
from pcheck.formats.patterns import literal
from pcheck.model.report import Finding, Judge, Outcome, Result


def excused_by_workflow(result: Result, context: Context) -> Result:
    if not result.findings or context.project is None or context.workflow is None:
        return result
    workflow = context.workflow
    if result.missing and workflow.leaves_out(result.missing, context.project):
        reason = f'The workflow "{workflow.name}" has no {context.fill(result.missing)}'
        return Result(result.check, Judge.RULE, reason)
    kept = tuple(each for each in result.findings if not _is_section_left_out(each, workflow, context))
    if len(kept) == len(result.findings):
        return result
    result = replace(result, findings=kept)
    if result.outcome is Outcome.PASS:
        return replace(result, reason=f'It has what the workflow "{workflow.name}" asks for')
    return replace(result, reason=kept[0].message)


def _is_section_left_out(finding: Finding, workflow: Workflow, context: Context) -> bool:
    """Whether the finding asks for a section that the workflow's template for that document does not have."""
    if finding.scaffold is None or finding.scaffold.section is None:
        return False
    template = workflow.template_of(finding.place.path)
    if template is None or not context.find(literal(template)):
        return False
    try:
        return not Finder(context.document(template), context).sections((finding.scaffold.section,))
    except UndecidedError:
        return False  # A template that cannot be read excuses nothing.
