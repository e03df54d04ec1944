"""Many cards and their events at once, for import and export. These events bring their own ids."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, get_args

import msgspec
from sqlalchemy import Connection

from quizapp.scheduling.events import Event
from quizapp.scheduling.state import Logged, State, fold
from quizapp.scheduling.study_day import Moment
from quizapp.store.database import IN_LIST, driver_of, json_list
from quizapp.store.log import values_of
from quizapp.store.many_rows import write_rows

_ROOMY_CACHE_KB = 64_000
_FIELDS = State.__struct_fields__
# OR FAIL spares SQLite a journal of each statement: the transaction is rolled back in any case.
_STORE = f"""
    UPDATE OR FAIL cards SET {", ".join(f"{name} = column{at}" for at, name in enumerate(_FIELDS, 2))}
    FROM (VALUES {{rows}}) WHERE key = column1"""
_APPEND = "INSERT OR FAIL INTO events (id, card, type, time, day, data) VALUES {rows}"
_TAGS = {kind: kind.__struct_config__.tag for kind in get_args(Event)}
_PLACES = "SELECT name, entry, variant, key, deck FROM cards JOIN decks ON decks.id = deck WHERE retired = 0"

# A deck's name, an entry's place in it, and a variant.
Place = tuple[str, int, str]


class PlacedCard(NamedTuple):
    deck: str
    entry: int
    key: str
    author_id: str | None
    anchor: str
    answer: str


def placed_cards(connection: Connection) -> list[PlacedCard]:
    """Those in use, in file order."""
    rows = connection.exec_driver_sql(
        "SELECT name, entry, key, author_id, anchor, answer"
        " FROM cards JOIN decks ON decks.id = cards.deck WHERE retired = 0 ORDER BY cards.deck, entry, side"
    )
    return list(map(PlacedCard._make, rows))


def keys_by_place(connection: Connection) -> dict[Place, tuple[str, int]]:
    """Each with its deck's id."""
    return {row[:3]: row[3:] for row in driver_of(connection).execute(_PLACES)}


def marked_places(connection: Connection) -> set[Place]:
    """Where the suspended and the flagged cards are."""
    return {row[:3] for row in driver_of(connection).execute(f"{_PLACES} AND (suspended OR flagged)")}


def histories(connection: Connection, card_keys: Iterable[str]) -> dict[str, list[Logged]]:
    found: dict[str, list[Logged]] = {key: [] for key in card_keys}
    decode = msgspec.json.Decoder(Event).decode
    query = f"SELECT card, id, time, day, data FROM events WHERE card {IN_LIST} ORDER BY position"
    for key, event_id, time, day, data in connection.exec_driver_sql(query, (json_list(found),)):
        found[key].append(Logged(event_id, Moment(time, day), decode(data)))
    return found


def extend_histories(
    connection: Connection, added: Mapping[str, Sequence[Logged]], before: Mapping[str, Sequence[Logged]]
) -> None:
    """Append each card's events to the history that it had `before`, and refold it."""
    # In the order of the index by card.
    logged = ((key, each) for key in sorted(added) for each in added[key])
    states = ((key, *values_of(fold([*before[key], *events]))) for key, events in added.items())
    with roomy_cache(connection):
        append_events(connection, logged)
        write_rows(driver_of(connection), _STORE, states)


def append_events(connection: Connection, logged: Iterable[tuple[str, Logged]]) -> None:
    """Each is a card's key, with an event. No card is refolded."""
    encode = msgspec.json.Encoder().encode
    rows = (
        (
            each.id,
            key,
            _TAGS[type(each.event)],
            each.moment.time_ms,
            each.moment.day,
            encode(each.event).decode(),
        )
        for key, each in logged
    )
    write_rows(driver_of(connection), _APPEND, rows)


@contextmanager
def roomy_cache(connection: Connection) -> Iterator[None]:
    """Keys are random, so with the usual cache a bulk write would spill each index page many times."""
    run = driver_of(connection).execute
    (usual,) = run("PRAGMA cache_size").fetchone()
    run(f"PRAGMA cache_size = -{_ROOMY_CACHE_KB}")
    try:
        yield
    finally:
        run(f"PRAGMA cache_size = {usual}")
