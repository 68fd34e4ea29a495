"""Files that belong to the tests, though a protocol's `test_files` may not name them.

A proof that took one for code would never put it back as it was, and an edit to it could hide a regression.
"""

import re
from pathlib import PurePosixPath

from pcheck.formats import patterns
from pcheck.model.protocol import Protocol
from pcheck.testing.source import definitions, is_source

_EXPECTED_OUTPUT = (
    "**/*.{snap,snapshot,golden,ambr}",
    "**/*.{approved,verified,snap,golden}.*",
    "**/{__fixtures__,__file_snapshots__,__image_snapshots__}/**",
)
_FOLDERS_OF_DATA = ("{fixtures,snapshots,golden,goldens}/**",)
_SOUNDS_LIKE_TESTS = re.compile(r"(?:^|[/._-])(?:tests?|specs?|e2e)[/._-]|(?:Tests?|Spec)\.")


def is_expected_output(path: str) -> bool:
    is_in_data_folder = patterns.matches(_FOLDERS_OF_DATA, path) and not is_source(path)
    return is_in_data_folder or patterns.matches(_EXPECTED_OUTPUT, path)


def is_file_of_tests(path: str, text: str) -> bool:
    """Such as `test.js`, `spec/cartSpec.js` or Django's `tests.py`. A Rust file often has both code and tests."""
    return (
        bool(_SOUNDS_LIKE_TESTS.search(path)) and not path.endswith(".rs") and bool(definitions(path, text))
    )


def is_never_read(path: str) -> bool:
    """A document beside the tests that none of them is likely to read."""
    return PurePosixPath(path).stem.upper() in ("README", "AGENTS", "CLAUDE") or path.endswith(".pyc")


def is_test_data(exempt_path: str, protocol: Protocol) -> bool:
    """Whether a test may read a file that needs no proof by itself, such as expected output in Markdown."""
    is_among_tests = patterns.matches(protocol.test_files, exempt_path)
    return (is_among_tests or is_expected_output(exempt_path)) and not is_never_read(exempt_path)
