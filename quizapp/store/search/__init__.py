"""Finding the cards that satisfy a condition.

Words are found by scanning a table of folded texts. Unlike a full-text index it finds any part of a word in
any script, and costs the loading of decks nothing.
"""

import sqlite3
from collections.abc import Sequence
from itertools import filterfalse
from typing import Literal

import msgspec

from quizapp.store.database import Database, OnProgress, driver_of, json_list
from quizapp.store.search.conditions import Condition, Every, Where, is_worded
from quizapp.store.search.scanning import Scanner
from quizapp.store.search.texts import stale_decks, write_texts

Order = Literal["deck", "due", "ease", "lapses", "answered"]

_LAST = 2**62
_SORT_KEYS: dict[Order, str] = {
    "due": f"iif(suspended, {_LAST}, coalesce(due, {_LAST - 1}))",
    "ease": f"iif(due ISNULL, {_LAST}, ease)",
    "lapses": "-lapses",
    "answered": "-coalesce(last_time, 0)",
}
_WHOLE_DECK = (
    "cards INDEXED BY cards_in_file_order WHERE deck = :deck AND entry >= 0 AND {} ORDER BY entry, side"
)
_FOUND = "(SELECT value FROM json_each(:found)) CROSS JOIN cards ON id = value WHERE {}"
# Each write waits for the disk, and keeps other writers waiting.
_MOST_WRITES = 20


def matching(
    database: Database,
    condition: Condition,
    deck_ids: Sequence[int],
    order: Order = "deck",
    progress: OnProgress | None = None,
) -> list[int]:
    """Row numbers; ties are in the order of these decks and their files. `progress` counts decks indexed."""
    search = _Search(condition, _SORT_KEYS.get(order))
    while True:
        with database.read() as connection:
            stale = stale_decks(connection, deck_ids) if search.reads_texts else []
            if not stale:
                return search.run(driver_of(connection), deck_ids)
        size = len(stale) // _MOST_WRITES + 1
        for done in range(0, len(stale), size):
            if progress:
                progress(done, len(stale))
            with database.write() as connection:
                write_texts(connection, stale[done : done + size])


class _Search:
    """The words and tags that every card must have come first, and SQL takes the cards that have them."""

    def __init__(self, condition: Condition, sort_key: str | None) -> None:
        parts = condition.parts if isinstance(condition, Every) else (condition,)
        worded, others = tuple(filter(is_worded, parts)), tuple(filterfalse(is_worded, parts))
        where = Where(Every(others))
        self._first = Scanner(Every(worded)) if worded else None
        self._scanners = {name: Scanner(part) for name, part in where.worded.items()}
        self.reads_texts = bool(worded or where.worded)
        self._needs_sql = bool(others or sort_key or not worded)
        self._parameters = where.parameters
        source = (_FOUND if worded else _WHOLE_DECK).format(where.sql)
        # A deck's matches come as one text: Python would take longer over rows than SQLite over the search.
        self._statement = f"""
            SELECT group_concat(id), {"group_concat(sort_key)" if sort_key else "NULL"} FROM (
                SELECT id, {sort_key or "NULL"} AS sort_key FROM {source})"""

    def run(self, driver: sqlite3.Connection, deck_ids: Sequence[int]) -> list[int]:
        numbers: list[int] = []
        keys: list[int] = []
        for deck in deck_ids:
            found = self._first.found_in(driver, deck) if self._first else []
            if not self._needs_sql:
                numbers += found
            elif found or not self._first:
                lists = {
                    name: json_list(each.found_in(driver, deck)) for name, each in self._scanners.items()
                }
                given = {**self._parameters, **lists, "deck": deck, "found": json_list(found)}
                row = driver.execute(self._statement, given).fetchone()
                for so_far, listed in zip((numbers, keys), row, strict=True):
                    so_far += msgspec.json.decode(f"[{listed or ''}]")
        return [numbers[at] for at in sorted(range(len(keys)), key=keys.__getitem__)] if keys else numbers
