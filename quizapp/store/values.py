"""Reading stored values as the program will, to find damage that is still valid SQL, text and JSON."""

import sqlite3
from collections import deque
from collections.abc import Callable
from datetime import date
from fractions import Fraction
from typing import Any

import msgspec

from quizapp.cards.model import Finding
from quizapp.cards.spec import Spec
from quizapp.question.marking import Marking
from quizapp.scheduling.events import Event
from quizapp.store.failures import DAMAGED, UnusableError
from quizapp.store.tables import cards, metadata


def _json(shape: Any) -> Callable[[str], object]:
    return msgspec.json.Decoder(shape, dec_hook=lambda _, text: Fraction(text)).decode


def _overwritten(data: bytes) -> object:
    _, columns = msgspec.msgpack.decode(data, type=tuple[list[str], dict[str, list[Any]]])
    return [cards.c[name] for name in columns]


_READERS: dict[str, Callable[[Any], object]] = {
    "data FROM events": _json(Event),
    "DISTINCT spec FROM cards": _json(Spec),
    "findings FROM files": _json(list[Finding]),
    "marking FROM exam_answers WHERE marking NOTNULL": _json(Marking),
    "by_hand FROM exam_answers WHERE by_hand NOTNULL": Fraction,
    "earned FROM exam_sittings WHERE earned NOTNULL": Fraction,
    "marks FROM exam_sets": Fraction,
    "data FROM overwritten": _overwritten,
    "DISTINCT day FROM events": date.fromordinal,
    "DISTINCT due FROM cards WHERE due NOTNULL": date.fromordinal,
    "exam FROM plans": date.fromordinal,
    "day FROM deck_starts": date.fromordinal,
}


def check_values(connection: sqlite3.Connection) -> None:
    """For a collection of today's format."""
    for name, table in metadata.tables.items():
        stored = {
            column for (column,) in connection.execute("SELECT name FROM pragma_table_xinfo(?)", [name])
        }
        if not stored.issuperset(table.c.keys()):
            raise UnusableError(DAMAGED)
    for values, read in _READERS.items():
        try:
            deque((read(value) for (value,) in connection.execute(f"SELECT {values}")), maxlen=0)
        except (msgspec.MsgspecError, ArithmeticError, LookupError, TypeError, ValueError):
            raise UnusableError(DAMAGED) from None
