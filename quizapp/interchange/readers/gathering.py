"""Entries from a question, an answer and what else a row or a note has."""

import re
from typing import Any

import msgspec

from quizapp.interchange.model import Entry, LeftOut, Package, SourceDeck
from quizapp.interchange.pipeline.report import excerpt

_NUMBERED_BLANK = re.compile(r"\{\{c[0-9]+(?:,[0-9]+)*::")
_BLANK = re.compile(r"\{\{.+\}\}", re.DOTALL)


def as_it_shows(text: str) -> str:
    """Without the fixed spaces of a web page, or the padding of a database."""
    return text.replace("\xa0", " ").replace("\0", "")


class Gathering:
    def __init__(self, reverse: bool) -> None:
        self.package = Package(has_global_ids=False)
        self._reverse = reverse
        self._decks: dict[tuple[str, ...], SourceDeck] = {}
        self._whole_cards: set[tuple[tuple[str, ...], str]] = set()

    def add(self, path: tuple[str, ...], fields: dict[str, Any], place: str, details: str = "") -> None:
        """`details` is the JSON in which our export keeps what its columns cannot."""
        try:
            more = msgspec.json.decode(details, type=dict[str, Any]) if details else {}
        except (msgspec.DecodeError, RecursionError):
            self.package.left_out.append(LeftOut(place, "Its quizapp details are not a JSON object."))
            return
        if isinstance(whole := more.get("card"), dict):
            # Several fixed problems stand for one card.
            if (path, details) not in self._whole_cards:
                self._whole_cards.add((path, details))
                self._keep(path, whole, place)
            return
        question, answer = fields.get("question", ""), fields.get("answer", "")
        is_cloze = _NUMBERED_BLANK.search(question) or (not answer and _BLANK.search(question))
        if is_cloze:
            extra = "\n".join(filter(None, [answer, fields.get("explanation")]))
            spare = dict.fromkeys(("question", "answer", "reverse", "type"))
            self._keep(path, {"cloze": question, **fields, **more, **spare, "explanation": extra}, place)
        elif question and answer:
            fields = {"type": more.get("type"), **fields, **more}
            if self._reverse and not fields["type"]:
                fields = {"question": question, "answer": answer, "reverse": True, **fields} | {
                    "reverse": True
                }
            self._keep(path, fields, place)
        else:
            what = f"{place} ({excerpt(question or answer)})" if question or answer else place
            self.package.left_out.append(LeftOut(what, f"It has no {'answer' if question else 'question'}."))

    def _keep(self, path: tuple[str, ...], fields: dict[str, Any], place: str) -> None:
        if path not in self._decks:
            self._decks[path] = SourceDeck(path, [])
            self.package.decks.append(self._decks[path])
        self._decks[path].entries.append(Entry(fields, place))
