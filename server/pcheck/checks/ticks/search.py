"""Looks for what a task says it wrote. It is generous, since work is often done under a similar name or elsewhere."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from pathlib import Path, PurePosixPath

from pcheck.checks.ticks.claims import Claim, Task, Wording
from pcheck.formats.names import Names, stem_of, words_of
from pcheck.formats.text import is_markdown
from pcheck.host.git import Git
from pcheck.host.written.branch import Branch
from pcheck.host.written.occasion import paths_written_with
from pcheck.host.written.past import Past, UnknownPastError
from pcheck.host.written.present import Present
from pcheck.host.written.state import state_of_code
from pcheck.model.cached import cached_property

CODE = "code"
"""The kind of lookup that asks for the state of the code."""


def _stems(name: str) -> frozenset[str]:
    return frozenset(stem_of(word) for word in words_of(name))


def _without_one(words: list[str]) -> list[list[str]]:
    return [words[:at] + words[at + 1 :] for at in range(len(words))]


def _without_extension(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name


class _Paths:
    """Paths, by the words in their files' names and in the two folders above."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = list(paths)
        self.file_names = {path.rpartition("/")[2].lower() for path in self._paths}

    @cached_property
    def _by_word(self) -> dict[str, set[str]]:
        by_word = defaultdict(set)
        for path in self._paths:
            if not is_markdown(path):
                for word in _stems("/".join([*path.split("/")[-3:-1], _without_extension(path)])):
                    by_word[word].add(path)
        return by_word

    def with_all(self, words: Iterable[str]) -> set[str]:
        return set.intersection(*(self._by_word.get(stem_of(word), set()) for word in words))


class Search:
    """One is shared by all the projects of an evaluation. It reads nothing until a task claims something."""

    def __init__(self, root: Path, git: Git | None, *, with_model: bool) -> None:
        self._present = Present(root, git)
        self._past = Past(git)
        self._git = git
        self._folder = PurePosixPath(root.relative_to(self._present.top).as_posix())
        self.branch = Branch(git) if with_model and git and git.trusted else None
        """None where the model is not to judge."""

    @cached_property
    def state(self) -> str | None:
        """Changes whenever an answer of this search may. None where that cannot be told."""
        return None if self.branch else state_of_code(self._git)

    def from_top(self, path: str) -> str:
        """A path from the root, as git spells it."""
        return str(self._folder / path)

    def is_there_now(self, claim: Claim, wording: Wording) -> bool:
        if _is_among_paths(claim, self._paths_now, wording):
            return True
        if claim.is_file and self._present.is_out_of_sight(claim.name):
            return True
        if any(self._present.names.has_one_with(parts) for parts in _signs_in_code(claim, wording)):
            return True
        if claim.is_file:
            return self._is_in_other_file(claim, wording)
        return self._has_other_name(claim, wording)

    def _is_in_other_file(self, claim: Claim, wording: Wording) -> bool:
        """Whether a related file uses all the words of its name, as `BoardPage` does if it took in `BoardCard`."""
        words = [stem_of(word) for word in _telling_words(claim, wording)]
        is_test = wording.is_in("{test_path}", claim.name)
        for path, _ in self._present.files_with(words):
            if not _is_source(path, wording) or wording.is_in("{test_path}", path) != is_test:
                continue
            if is_test or (len(words) > 1 and not _stems(_without_extension(path)).isdisjoint(words)):
                return True
        return False

    def _has_other_name(self, claim: Claim, wording: Wording) -> bool:
        """Whether one source file uses all its words, and has a name that lacks just one of them.

        So `getWeaponCost` backs `calculateWeaponCost` in a file that calculates, but `exportRows` does not back
        `exportRowsToPdf` in a file that never speaks of PDF. For a task's detail, or a name so long that
        it is really a description, the words alone are enough.
        """
        words = [stem_of(word) for word in _telling_words(claim, wording)]
        near_names = _without_one(words) if len(words) > 2 else []
        for path, names in self._present.files_with(words):
            if _is_source(path, wording) and (
                claim.is_detail or len(words) > 3 or any(map(names.has_one_with, near_names))
            ):
                return True
        return False

    def may_be_in_other_code(self, claim: Claim, task: Task, wording: Wording) -> bool:
        """Whether the code uses every word of the name somewhere, and some code was written when the task was ticked.

        On real repositories such work has nearly always been built, inside something with another name.
        """
        if not (self._git and self._git.trusted):
            return False
        is_test = wording.is_in("{test_path}", claim.name)
        for word in _telling_words(claim, wording):
            using = (path for path, _ in self._present.files_with([stem_of(word)]))
            sources = (
                path for path in chain(self._paths_now.with_all([word]), using) if _is_source(path, wording)
            )
            if not any(wording.is_in("{test_path}", path) or not is_test for path in sources):
                return False
        place = task.document.place(task.item)
        written = paths_written_with(self._git, self.from_top(place.path), place.line)
        return any(_is_source(path, wording) for path in written)

    def was_there_once(self, claim: Claim, task_list: str, wording: Wording) -> bool:
        """Raises UnknownPastError where history cannot tell."""
        if _is_among_paths(claim, self._paths_once, wording):
            return True
        signs = _signs_in_code(claim, wording)
        stretches: Iterable[Names] = self._past.names_since(self.from_top(task_list)) if signs else ()
        if any(names.has_one_with(parts) for names in stretches for parts in signs):
            return True
        self._past.require_all()
        if absent := self._present.absent_submodules:
            cause = f"the submodule {absent[0]} is not checked out"
            raise UnknownPastError(cause, "Run `git submodule update --init`.")
        return False

    @cached_property
    def _paths_now(self) -> _Paths:
        return _Paths(self._present.paths)

    @cached_property
    def _paths_once(self) -> _Paths:
        return _Paths(self._past.paths)


def _is_source(path: str, wording: Wording) -> bool:
    return wording.is_in(r"\.{source_extension}\Z", path)


def _telling_words(claim: Claim, wording: Wording) -> list[str]:
    """The words that a similar name would share: "receipt" in `test_receipt_service.py`."""
    words = words_of(_without_extension(claim.name) if claim.is_file else claim.name)
    telling = [word for word in words if not wording.is_in(r"\A(?:{common_name_word})\Z", word)]
    if claim.is_file and not telling:  # In `receipt/index.ts` it is the folder that tells.
        folder = words_of(PurePosixPath(claim.name).parent.name)
        telling = [word for word in folder if not wording.is_in(r"\A(?:{common_name_word})\Z", word)]
    return telling or words


def _is_among_paths(claim: Claim, paths: _Paths, wording: Wording) -> bool:
    if claim.is_file and claim.name.rpartition("/")[2].lower() in paths.file_names:
        return True
    words = _telling_words(claim, wording)
    if not words:
        return True
    similar = paths.with_all(words)
    if not claim.is_file:
        return bool(similar)
    is_test = wording.is_in("{test_path}", claim.name)
    if is_test and len(words) > 1:  # Tests are often gathered in fewer files than were planned.
        similar = similar.union(*map(paths.with_all, _without_one(words)))
    # The code does not back a task to write its test, nor a test a task to write the code.
    similar = {path for path in similar if wording.is_in("{test_path}", path) == is_test}
    if len(words) > 1:
        return bool(similar)
    # One shared word may be chance, so the language must agree too.
    return any(_language(path, wording) == _language(claim.name, wording) for path in similar)


def _language(path: str, wording: Wording) -> str:
    return ".js" if wording.is_in("{web_script_path}", path) else PurePosixPath(path).suffix


def _signs_in_code(claim: Claim, wording: Wording) -> list[list[str]]:
    """For each name that would show the work to be done, the parts that it must hold."""
    telling = [stem_of(word) for word in _telling_words(claim, wording)]
    if not claim.is_file:
        return [telling] if len(telling) > 1 else [[stem_of(word) for word in words_of(claim.name)]]
    if wording.is_in("{test_path}", claim.name):
        return [["test", *telling]]
    signs = [["".join(words_of(name))] for name in claim.contents]
    whole = words_of(_without_extension(claim.name))
    if len(whole) > 1:  # `ReceiptPrinter` may have been written in another file than `receipt_printer.py`.
        signs.append(telling if len(telling) > 1 else [stem_of(word) for word in whole])
    return signs
