"""Which protocol a project follows, when several find it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from pcheck.checks.context import Context, UndecidedError
from pcheck.checks.queries import Finder
from pcheck.config.sources import MAIN, SHARED_NAME, bundled_layouts
from pcheck.engine.discovery import Discovery, Sighting
from pcheck.engine.workspace import Workspace
from pcheck.formats.patterns import project_key
from pcheck.formats.regexes import RegexError, expand, required_words
from pcheck.formats.text import is_markdown
from pcheck.model.keys import protocol_key
from pcheck.model.last_answers import LastAnswers
from pcheck.model.protocol import Protocol
from pcheck.model.rules import Query

_PROTOCOL_FIELD = Query(field=("protocol",), inside=("preamble", "metadata"))
_CLAIMS = LastAnswers[bool]()


@dataclass
class Rivals:
    """Protocols that find a project at the same paths. Other layouts may use its id for other work."""

    project: str
    found: dict[Protocol, list[Sighting]] = field(default_factory=dict)

    def overlaps(self, sightings: list[Sighting]) -> bool:
        """One side's first path must be the other's too. Sharing a lesser path makes no rival."""
        return any(
            _is_among(sightings[0], known) or _is_among(known[0], sightings) for known in self.found.values()
        )


def _is_among(sighting: Sighting, others: list[Sighting]) -> bool:
    path = f"{sighting.path}/"
    return any(path.startswith(f"{other.path}/") or other.path.startswith(path) for other in others)


def as_words(text: str) -> str:
    return f" {' '.join(re.split(r'[/_ -]+', project_key(text)))} "


def by_branch(workspace: Workspace, protocols: list[Protocol]) -> Protocol | None:
    """`tick/7-limits` and `builder/bugfix-12` point to a protocol; `feature/12-tick-marks` does not."""
    branch = protocol_key(workspace.branch or "")
    named = (p for p in protocols if re.search(rf"(^|/){re.escape(protocol_key(p.name))}([/_]|$)", branch))
    return next(named, None)


def recorded_choice(discovery: Discovery, rivals: Rivals) -> Protocol | None:
    """The protocol that the layout's tool has recorded, which need not be one of the rivals."""
    for protocol, sightings in rivals.found.items():
        for sighting in sightings:
            if recorded := discovery.recorded_protocol(protocol, sighting.path):
                return recorded
    return None


def choose(workspace: Workspace, rivals: Rivals, recorded: Protocol | None) -> Protocol:
    protocols, project = list(rivals.found), rivals.project
    if as_words(project) in as_words(workspace.branch or "") and (pointed := by_branch(workspace, protocols)):
        return pointed
    usual = next(filter(_takes_unclaimed_projects, protocols), protocols[0])
    if _replaces_bundled(usual):  # The team has put it in place of whatever its tool would name.
        protocols = [each for each in protocols if each.path is not None]
        if recorded not in protocols:
            recorded = None
    if recorded and not recorded.default:
        return recorded
    if len(protocols) == 1:
        return recorded or usual
    try:
        # A claim outranks a record of the usual protocol, since an amendment comes later than that record.
        claimed = _by_claim(workspace, protocols, project)
        return claimed or recorded or _by_field(workspace, protocols, usual, project) or usual
    except (UndecidedError, RegexError):
        return recorded or usual  # The project's checks will say what is wrong with the document.


def _replaces_bundled(protocol: Protocol) -> bool:
    """Whether the team wrote it from scratch, for every project that it finds."""
    if protocol.path is None or protocol.layout or protocol.claims:
        return False
    return protocol_key(protocol.name) not in map(protocol_key, bundled_layouts())


def _takes_unclaimed_projects(protocol: Protocol) -> bool:
    is_the_roots_choice = protocol.path in (MAIN, SHARED_NAME) and bool(protocol.layout)
    return protocol.default or is_the_roots_choice or _replaces_bundled(protocol)


def _first_document(
    workspace: Workspace, protocol: Protocol, project: str, may_tell: Callable[[str], object]
) -> Finder | None:
    """Reading Markdown is slow, so that is done only if a glance at the text shows that it `may_tell`."""
    context = Context(workspace.files, protocol, project)
    path = next(filter(is_markdown, context.paths), None)
    if path is None or not may_tell(context.text(path).content):
        return None
    return Finder(context.document(path), context)


def _may_claim(protocol: Protocol, content: str) -> bool:
    heading = protocol.claims and protocol.claims.heading
    without_emphasis = content.replace("*", "").replace("_", "").replace("`", "")
    return required_words(expand(heading or "", protocol.terms)) in without_emphasis.casefold()


def _by_claim(workspace: Workspace, protocols: list[Protocol], project: str) -> Protocol | None:
    return next((each for each in protocols if each.claims and _is_claimed(workspace, each, project)), None)


def _is_claimed(workspace: Workspace, protocol: Protocol, project: str) -> bool:
    def look() -> bool:
        finder = _first_document(workspace, protocol, project, partial(_may_claim, protocol))
        return bool(finder and protocol.claims and finder.find(protocol.claims))

    context = Context(workspace.files, protocol, project)
    path = next(filter(is_markdown, context.paths), None)
    if path is None or protocol.path is not None:  # A team's own claim may be about other files too.
        return look()
    return _CLAIMS.get((path, protocol.name), (context.text(path).digest, protocol), look)


def _by_field(
    workspace: Workspace, protocols: list[Protocol], usual: Protocol, project: str
) -> Protocol | None:
    names = [as_words(each.name).split()[0] for each in protocols if each is not usual and not each.claims]
    # A name that is not plain letters may be spelt in other ways.
    words = "|".join(rf"{name}(?![a-z])" if name.isascii() and name.isalpha() else "" for name in names)
    as_a_value = rf"[:|][\W_]{{0,20}}(?:{words})"
    finder = _first_document(
        workspace, usual, project, lambda content: names and re.search(as_a_value, content.lower())
    )
    if not finder:
        return None
    for line in finder.find(_PROTOCOL_FIELD):
        value = as_words(re.split("[:|]", finder.document.label(line), maxsplit=1)[-1].strip())
        for protocol in protocols:
            if not protocol.claims and value.startswith(as_words(protocol.name)):
                return protocol
    return None
