"""The model's answers, as one evaluation has them."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pcheck.formats.prompts import question_key, question_prompt, read_answers
from pcheck.host.observations import Observations
from pcheck.host.verdicts import Verdicts
from pcheck.model.verdicts import Answer, Fault, Question, Usage

ModelReply = Answer | Fault
ANSWER = "answer"
"""The kind of lookup that asks for a reply."""


@dataclass
class Answers:
    cache: Verdicts
    use_cache: bool = True
    replies: dict[str, ModelReply] = field(default_factory=dict)
    """What calls have given, by question key. Faults live only here, so they are never cached."""
    observations: Observations = field(default_factory=Observations)
    usage: Usage = field(default_factory=Usage)

    def get(self, question: Question) -> tuple[ModelReply | None, bool]:
        """What is known, and whether it comes from the cache."""
        key = question_key(question)
        known = self.by_key(key)
        self.observations.note((ANSWER, key), known)
        return known

    def by_key(self, key: str) -> tuple[ModelReply | None, bool]:
        if fresh := self.replies.get(key):
            return fresh, False
        cached = self.cache.get(key) if self.use_cache else None
        return cached, cached is not None

    def batches(self, questions: Iterable[Question]) -> list[list[Question]]:
        """The unanswered questions, with those about the same documents together: a request for each list."""
        groups: dict[object, list[Question]] = {}
        for question in dict.fromkeys(questions):
            if self.get(question)[0] is None:
                groups.setdefault((question.model, question.documents), []).append(question)
        return list(groups.values())

    def ask(self, batches: list[list[Question]], cancel: threading.Event) -> Mapping[str, ModelReply]:
        from pcheck.host import claude

        replies = claude.ask([question_prompt(batch) for batch in batches], self.usage, cancel)
        for batch, reply in zip(batches, replies, strict=True):
            answers = [reply] * len(batch) if isinstance(reply, Fault) else read_answers(reply, len(batch))
            for question, answer in zip(batch, answers, strict=True):
                self.replies[question_key(question)] = answer or Fault(
                    "the reply did not answer the question"
                )
                if isinstance(answer, Answer):
                    self.cache.put(question, answer)
        return self.replies
