"""The use cases of an editor, which has unsaved text and must never wait. They serve `pcheck.lsp`, and may change."""

from pcheck.api.editor.actions import ListedProject, board, resolution_edit, sign_off, withdraw_signoff
from pcheck.api.editor.background import AbandonedError, Pace
from pcheck.api.editor.building import build_view
from pcheck.api.editor.completing import requirement_choices
from pcheck.api.editor.files import (
    appending,
    existing_section,
    files_of,
    is_protocol,
    is_protocol_path,
    template_for,
    text_at,
    title_of,
    with_known_title,
)
from pcheck.api.editor.link_choices import ProjectChoice, link_choices, linkable_test
from pcheck.api.editor.link_edits import LinkWriter
from pcheck.api.editor.links import Link, links_at, references_of
from pcheck.api.editor.mending import can_be_waived, explanation, waiver_edit
from pcheck.api.editor.placeholders import marked_twice, placeholder_for
from pcheck.api.editor.plain_words import command_step_words, cycle_words, project_words
from pcheck.api.editor.protocol_file import ProtocolFile, is_just_begun
from pcheck.api.editor.requirements import (
    DocumentTrace,
    Traces,
    requirement_documents,
    sign_off_requirement,
    trace_documents,
)
from pcheck.api.editor.setting_up import (
    commands_to_trust,
    evidence_choices,
    has_commit,
    layout_choices,
    start_repository,
    write_trace_report,
)
from pcheck.api.editor.slow_results import (
    SlowResults,
    ask_model,
    depends_on,
    has_worktree_changed,
    lapsed_runs,
    load_model_library,
    run_check,
    runs_made_by_round,
    runs_made_for_evidence,
    unanswered_questions,
)
from pcheck.api.editor.view import UNTRUSTED, FileReport, Note, Prominence, View, ViewRequest
from pcheck.config.authoring.completion import Insertion, Suggestion
from pcheck.engine.evaluation import RunKey, run_key
from pcheck.engine.projects import Subject
from pcheck.host.files import Files, Stamp, stamp
from pcheck.host.temporary import remove_temporary_folders
from pcheck.psm.stray_environments import ignore_environment, stray_environment

__all__ = [
    "UNTRUSTED",
    "AbandonedError",
    "DocumentTrace",
    "FileReport",
    "Files",
    "Insertion",
    "Link",
    "LinkWriter",
    "ListedProject",
    "Note",
    "Pace",
    "ProjectChoice",
    "Prominence",
    "ProtocolFile",
    "RunKey",
    "SlowResults",
    "Stamp",
    "Subject",
    "Suggestion",
    "Traces",
    "View",
    "ViewRequest",
    "appending",
    "ask_model",
    "board",
    "build_view",
    "can_be_waived",
    "command_step_words",
    "commands_to_trust",
    "cycle_words",
    "depends_on",
    "evidence_choices",
    "existing_section",
    "explanation",
    "files_of",
    "has_commit",
    "has_worktree_changed",
    "ignore_environment",
    "is_just_begun",
    "is_protocol",
    "is_protocol_path",
    "lapsed_runs",
    "layout_choices",
    "link_choices",
    "linkable_test",
    "links_at",
    "load_model_library",
    "marked_twice",
    "placeholder_for",
    "project_words",
    "references_of",
    "remove_temporary_folders",
    "requirement_choices",
    "requirement_documents",
    "resolution_edit",
    "run_check",
    "run_key",
    "runs_made_by_round",
    "runs_made_for_evidence",
    "sign_off",
    "sign_off_requirement",
    "stamp",
    "start_repository",
    "stray_environment",
    "template_for",
    "text_at",
    "title_of",
    "trace_documents",
    "unanswered_questions",
    "waiver_edit",
    "with_known_title",
    "withdraw_signoff",
    "write_trace_report",
]
