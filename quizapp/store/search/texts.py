"""Cards' texts as they are searched, brought up to date a deck at a time when a search needs them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import starmap
from typing import Any

import msgspec
from sqlalchemy import Connection

from quizapp.cards.spec import read_spec
from quizapp.store.database import driver_of
from quizapp.store.lookup import folded

_MARKDOWN_ESCAPE = re.compile(r"\\(?=[*_`\[\]<>$|&~#])")
# SQLite's patterns end at a null, and half of a surrogate pair cannot be given to it.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_LOOK_ALIKES = {"‘": "'", "’": "'", "“": '"', "”": '"', "−": "-"}

# No searchable text has one.
BETWEEN_CARDS = "\r"
_BLOCK = 32
IN_DECK = "place BETWEEN (:deck << 32) AND (:deck << 32) + 0xFFFFFFFF"
_CONTENT = """
    SELECT id, tags, spec, question, answer, author_id, kind, iif(type = 'cloze', anchor, NULL)
    FROM cards WHERE deck = ? AND entry >= 0 ORDER BY entry, side"""
_CURRENT = """
    SELECT deck FROM search_decks WHERE deck NOT IN (
        SELECT deck FROM cards NOT INDEXED WHERE id > (SELECT min(newest_card) FROM search_decks))"""


def searchable(text: str) -> str:
    """Text without the differences that a searcher cannot see or would not type."""
    text = folded(" ".join(text.split()))
    if not text.isprintable():
        text = _UNSTORABLE.sub("\ufffd", text)
    if not text.isascii():
        for fancy, plain in _LOOK_ALIKES.items():
            text = text.replace(fancy, plain)
    return _MARKDOWN_ESCAPE.sub("", text) if "\\" in text else text


def tag_path(tag: str) -> str:
    """A tag, with a slash between its levels."""
    return searchable(tag).replace("::", "/").replace("\\", "/").rstrip("/")


def stale_decks(connection: Connection, deck_ids: Sequence[int]) -> list[int]:
    current = {deck for (deck,) in driver_of(connection).execute(_CURRENT)}
    return [deck for deck in deck_ids if deck not in current]


def write_texts(connection: Connection, deck_ids: Sequence[int]) -> None:
    driver = driver_of(connection)
    driver.execute(f"DELETE FROM search_decks WHERE deck NOT IN ({_CURRENT})")
    for deck in deck_ids:
        cards = driver.execute(_CONTENT, (deck,)).fetchall()
        driver.execute(f"DELETE FROM search_blocks WHERE {IN_DECK}", {"deck": deck})
        rows = (_block((deck << 32) + at, cards[at : at + _BLOCK]) for at in range(0, len(cards), _BLOCK))
        driver.executemany("INSERT INTO search_blocks VALUES (?, ?, ?, ?)", rows)
        driver.execute("REPLACE INTO search_decks VALUES (?, 0)", (deck,))
    driver.execute("UPDATE search_decks SET newest_card = (SELECT coalesce(max(id), 0) FROM cards)")


def _block(place: int, cards: Sequence[Any]) -> tuple[int, str, str, str]:
    numbers, tags, texts = zip(*starmap(_searched, cards), strict=True)
    return place, ",".join(map(str, numbers)), BETWEEN_CARDS.join(tags), BETWEEN_CARDS.join(texts)


def _searched(number: int, tags: str, spec: str, *own: str | None) -> tuple[int, str, str]:
    names, lines = _tags(tags)
    fields = filter(None, (*own, *_spec_texts(spec), names))
    # A query holds no line break, so a phrase cannot run from one field into the next.
    return number, lines, "\n".join(map(searchable, fields))


@lru_cache(maxsize=1024)
def _tags(stored: str) -> tuple[str, str]:
    tags = msgspec.json.decode(stored)
    return " ".join(tags), "".join(f"\n{tag_path(tag)}/" for tag in tags)


def _spec_texts(stored: str) -> list[str]:
    if stored == "{}":
        return []
    spec = read_spec(stored)
    of_parts = (text for part in spec.parts for text in (part.label, *part.choices, *part.accept))
    return [spec.hint, spec.explanation, *of_parts]
