"""The paths that were exempt in pcheck's first release.

A `Pcheck-Content` trailer hashes the change outside the exempt paths. More paths are exempt now, so a trailer
of that release is checked against the list that it was made with. It covers more files, and so claims no less.
"""

from dataclasses import replace

from pcheck.config.sources import COMMON, bundled_sources
from pcheck.model.protocol import Protocol

_FIRST_EXEMPT = (
    "**/*.{md,markdown,rst,adoc,log,pyc}",
    "{docs,doc}/**/*.{txt,png,jpg,jpeg,gif,svg,pdf}",
    "**/{license,licence,copying,notice,authors,codeowners,changelog,readme}{,.txt}",
    "**/.{gitignore,gitattributes,editorconfig,coverage,ds_store}",
    "**/{__pycache__,.pytest_cache,.hypothesis,node_modules}/**",
    "{.pcheck,.husky}/**",
    "{checks.yaml,protocols/*/checks.yaml,codev/protocols/*/checks.yaml,.pre-commit-config.yaml}",
    "{*.sarif,security_scan.json,.review_checklist}",
)


def with_first_exempt(protocol: Protocol) -> Protocol:
    """The repository's own exempt paths stay."""
    bundled = {word.value for word in bundled_sources()[COMMON].tree.scalars("exempt")}
    own = (pattern for pattern in protocol.exempt if pattern not in bundled)
    return replace(protocol, exempt=(*_FIRST_EXEMPT, *own))
