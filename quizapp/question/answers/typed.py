"""A word or phrase. A near miss is wrong, but shows how it differs."""

import re
from fractions import Fraction
from typing import Literal

from quizapp.question.answers.base import Answer, Diff, Judgement
from quizapp.question.answers.folding import folded, tidied
from quizapp.question.errors import quoted

_WORDS = r"(?:[^\W\d_]|[ ,'-])+"
_NEAR = 0.6
_EDITS_IN_WORDS = 3


class Typed(Answer, frozen=True, tag="typed"):
    """`accept` holds other right answers."""

    accept: tuple[str, ...] = ()
    exact_case: bool = False

    def read(self, entry: str) -> str:
        return tidied(entry)

    def show(self, value: str) -> str:
        return value

    def show_key(self, key: str) -> str:
        return key

    def are_alike(self, value: str, other: str) -> bool:
        """A final full stop is passed over only where it ends a word, and the other is nothing but words."""
        if not self.exact_case and re.search(r"[^\W\d_]\.$", value) and re.fullmatch(_WORDS, other):
            value = value[:-1]
        return folded(value, self.exact_case) == folded(other, self.exact_case)

    def judge(self, value: str, key: str) -> Judgement:
        answers = [tidied(answer) for answer in (key, *self.accept)]
        if any(self.are_alike(value, answer) for answer in answers):
            return Judgement.of(True)
        from rapidfuzz.distance import Indel

        likeness = {answer: Indel.normalized_similarity(folded(value), folded(answer)) for answer in answers}
        nearest = max(answers, key=likeness.__getitem__)
        if likeness[nearest] < _NEAR:
            return Judgement.of(False)
        diff = self._diff(value, nearest)
        feedback = "Capitals matter here." if likeness[nearest] == 1 else _in_words(diff, nearest)
        return Judgement(Fraction(0), feedback, diff)

    def _diff(self, value: str, answer: str) -> Diff:
        from rapidfuzz.distance import Levenshtein

        runs: list[tuple[Literal["same", "extra", "missing"], str]] = []
        letters = ([folded(letter, self.exact_case) for letter in text] for text in (value, answer))
        for edit in Levenshtein.opcodes(*letters):
            wanted = answer[edit.dest_start : edit.dest_end]
            if edit.tag == "equal":
                runs.append(("same", wanted))
            else:
                runs += [("extra", value[edit.src_start : edit.src_end]), ("missing", wanted)]
        return tuple(run for run in runs if run[1])

    def instruction(self) -> str:
        return "capitals matter" if self.exact_case else ""


def _in_words(diff: Diff, answer: str) -> str:
    edits: list[str] = []
    previous = ("same", "")
    for kind, text in diff:
        if kind == "missing" and previous[0] == "extra":
            edits[-1] = f"{_named(previous[1])} should be {_named(text)}"
        elif kind != "same":
            edits.append(f"{_named(text)} is {kind}")
        previous = (kind, text)
    if len(edits) > _EDITS_IN_WORDS:
        return f"It differs from “{answer}” in several places."
    return f"Compared with “{answer}”: {', '.join(edits)}."


def _named(text: str) -> str:
    return quoted(text.strip()) if text.strip() else "a space"
