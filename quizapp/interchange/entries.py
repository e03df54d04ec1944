"""A deck file's entries as plain fields, each with its cards and its place in the text."""

from pathlib import Path
from typing import NamedTuple

from quizapp.cards.fields import plain_data
from quizapp.cards.loader import read_deck
from quizapp.cards.model import Card, Deck
from quizapp.cards.syntax import nodes
from quizapp.cards.syntax.compose import documents
from quizapp.cards.syntax.keys import canonical
from quizapp.cards.syntax.source import Source
from quizapp.errors import RefusedError
from quizapp.interchange.fields import Fields, tidy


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
