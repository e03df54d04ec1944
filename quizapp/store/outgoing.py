"""Reading for export, a deck or an event at a time, so that a large collection is never all in memory."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, func, select

from quizapp.scheduling.events import Event
from quizapp.scheduling.study_day import Moment
from quizapp.store import lookup
from quizapp.store.catalogue import StoredDeck
from quizapp.store.database import IN_LIST, driver_of, json_list
from quizapp.store.lookup import StoredCard
from quizapp.store.tables import cards

_LISTED = """
    SELECT id, key, entry, variant, question, answer, due, interval, ease, reviews, suspended
    FROM cards WHERE deck = ? AND retired = ? ORDER BY entry, side"""
_TOTALS = f"SELECT count(*), min(due) FROM cards WHERE deck {IN_LIST} AND retired = 0"
_STANDING = """
    SELECT card, time, day, data FROM events
    WHERE type != 'undo' AND id NOT IN (SELECT undoes FROM events WHERE undoes IS NOT NULL)"""
# Finding an event by its card takes about this many times as long as passing over one.
_LOOKUP_COST = 5


class ListedCard(NamedTuple):
    number: int
    key: str
    entry: int
    variant: str
    question: str
    answer: str
    due: int | None
    interval: int
    ease: int
    reviews: int
    suspended: int


def count_and_first_due(connection: Connection, decks: Sequence[StoredDeck]) -> tuple[int, int | None]:
    """How many cards these have, and the earliest day on which one is due."""
    count, day = connection.exec_driver_sql(_TOTALS, (json_list(deck.id for deck in decks),)).one()
    return count, day


def listed_cards(connection: Connection, deck: StoredDeck, retired: bool = False) -> list[ListedCard]:
    """Those in use, or else the retired ones, in file order."""
    return list(map(ListedCard._make, driver_of(connection).execute(_LISTED, (deck.id, retired))))


def cards_by_entry(connection: Connection, deck: StoredDeck) -> dict[int, dict[str, StoredCard]]:
    """In file order: by the entry's place, and then by variant."""
    places = listed_cards(connection, deck)
    stored = lookup.cards_numbered(connection, [place.number for place in places])
    entries: dict[int, dict[str, StoredCard]] = {}
    for place, card in zip(places, stored, strict=True):
        entries.setdefault(place.entry, {})[place.variant] = card
    return entries


def standing_events(connection: Connection, keys: Set[str]) -> Iterator[tuple[str, Moment, Event]]:
    """The events of these cards that count, each with its card's key, in the order of the log."""
    run, decode = driver_of(connection).execute, msgspec.json.Decoder(Event).decode
    if len(keys) * _LOOKUP_COST < (connection.scalar(select(func.max(cards.c.id))) or 0):
        rows = run(f"{_STANDING} AND card {IN_LIST} ORDER BY position", (json_list(keys),))
    else:
        rows = run(f"{_STANDING} ORDER BY position")
    return ((key, Moment(time, day), decode(data)) for key, time, day, data in rows if key in keys)
