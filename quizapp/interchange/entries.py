"""A deck file's entries as plain fields, in one form however they were spelled."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from quizapp.cards.fields import plain_data
from quizapp.cards.loader import read_deck
from quizapp.cards.media import media_in
from quizapp.cards.model import Card, Deck
from quizapp.cards.syntax import nodes
from quizapp.cards.syntax.compose import documents
from quizapp.cards.syntax.keys import canonical
from quizapp.cards.syntax.source import Source
from quizapp.errors import RefusedError

Fields = dict[str, Any]


class Written(NamedTuple):
    """An entry that loads. Its `fields` have the deck's tags as well as its own."""

    fields: Fields
    cards: list[Card]
    node: nodes.Mapping


class WrittenDeck(NamedTuple):
    deck: Deck
    # By their place in the file, which counts those with errors too.
    entries: dict[int, Written]

    @property
    def size(self) -> int:
        return len(self.entries) + len(self.deck.held_back)


def read_entries(path: Path, text: str) -> WrittenDeck:
    """`text` is the file's, with plain line breaks."""
    deck = read_deck(path, text.encode("utf-8-sig"))
    if deck.broken:
        raise RefusedError(f"This must be mended first. {deck.findings[0]}")
    if deck.is_blueprint:
        raise RefusedError(f"{path} is an exam blueprint, not a deck.")
    source, found = Source(str(path), text), []
    for root in documents(source, lambda node, line, sound: found.append(node)):
        # A document may be one card.
        if isinstance(root, nodes.Mapping) and _fields(source, root).keys() & {
            "question",
            "cloze",
            "generate",
        }:
            found.append(root)
    found = [node for node in found if not nodes.is_blank(node)]
    entries: dict[int, Written] = {}
    for card in deck.cards:
        if card.entry not in entries and isinstance(node := found[card.entry], nodes.Mapping):
            fields = _fields(source, node) | {"tags": card.tags}
            if card.type == "flip" and "variables" not in fields:
                fields |= {"type": None, "answer": card.answer}
            entries[card.entry] = Written(tidy(fields), [], node)
        entries[card.entry].cards.append(card)
    return WrittenDeck(deck, entries)


def _fields(source: Source, node: nodes.Node) -> Fields:
    fields = {canonical(key): value for key, value in plain_data(source, node).items()}
    while isinstance(merged := fields.pop("<<", None), dict):
        fields = {canonical(key): value for key, value in merged.items()} | fields
    return fields


def tidy(fields: Mapping[str, Any]) -> Fields:
    """As a deck file would give them back: all text, and nothing that is empty or says the default."""
    made = {}
    for key, value in fields.items():
        if type(value) is not str:
            if value is None:
                continue
            value = with_texts(value, str)
        if key in _TIDIERS:
            value = _TIDIERS[key](value)
        if value.strip() if type(value) is str else value:
            made[key] = value
    return made


def _tidy_tags(tags: Any) -> Any:
    if isinstance(tags, dict):
        return tags  # The loader says what is wrong with it.
    given = tags.split(",") if isinstance(tags, str) else tags
    return list({tag: None for each in given if (tag := str(each).strip())})


_TIDIERS: dict[str, Callable[[Any], Any]] = {
    "tags": _tidy_tags,
    "reverse": lambda flag: "true" if str(flag).lower() in ("true", "yes", "on") else "",
    "id": lambda name: str(name).strip(),
}


def with_texts(value: Any, change: Callable[[str], str]) -> Any:
    """Lists and mappings as they are, with each value in them as text, changed."""
    if type(value) is str:
        return change(value)
    if isinstance(value, (list, tuple)):
        return [with_texts(each, change) for each in value]
    if isinstance(value, Mapping):
        return {key: with_texts(each, change) for key, each in value.items() if each is not None}
    return change(str(value).lower() if isinstance(value, bool) else str(value))


def links_in(value: Any) -> list[str]:
    """The media named anywhere in an entry."""
    if isinstance(value, str):
        return media_in(value)
    return [
        link for each in (value.values() if isinstance(value, dict) else value) for link in links_in(each)
    ]
