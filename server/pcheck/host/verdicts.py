"""The model's answers, in memory and on disk. It is safe to delete: what cannot be read is a miss."""

import os
import threading
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from cachetools import LRUCache

from pcheck.formats.prompts import question_key, read_answer
from pcheck.host.git import Git
from pcheck.host.store import cache_folder, keep_newest, read_json, write_json
from pcheck.model.errors import PcheckError
from pcheck.model.verdicts import Answer, Question

VERSION = 1
MOST_ANSWERS = 10_000
_recent: LRUCache[Path, Answer] = LRUCache(2048)
_lock = threading.Lock()


class Verdicts:
    """One file to an answer, replaced atomically, so that processes share the folder without a lock."""

    def __init__(self, git: Git | None) -> None:
        self.folder = (git.common_folder / "pcheck" if git else cache_folder()) / "verdicts"
        self._has_any = bool(_recent) or os.path.lexists(self.folder)

    def get(self, key: str) -> Answer | None:
        """By the question's key."""
        if not self._has_any:
            return None
        path = self.folder / f"{key}.json"
        with _lock:
            answer = _recent.get(path)
        if answer is None:
            with suppress(PcheckError):
                answer = read_answer(read_json(path, VERSION))
            if answer:
                self._remember(path, answer)
        return answer

    def put(self, question: Question, answer: Answer) -> None:
        path = self.folder / f"{question_key(question)}.json"
        self._remember(path, answer)
        self._has_any = True
        with suppress(PcheckError):
            write_json(path, VERSION, asdict(answer))
            if len(stored := list(self.folder.glob("*.json"))) > MOST_ANSWERS:
                keep_newest(stored, MOST_ANSWERS * 9 // 10)

    @staticmethod
    def _remember(path: Path, answer: Answer) -> None:
        with _lock:
            _recent[path] = answer
