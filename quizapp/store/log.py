"""The append-only log of events, and each card's state kept in step with it."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Select, bindparam, exists, insert, select, update

from quizapp.scheduling.events import Event, Undo
from quizapp.scheduling.state import Logged, State, fold, step
from quizapp.scheduling.study_day import Moment
from quizapp.store.tables import cards, events

STATE_COLUMNS = tuple(cards.c[name] for name in State.__struct_fields__)
# How the id of an imported event ends.
IMPORTED = "-i"
# The learner's own actions.
_UNDOABLE = ~events.c.id.endswith(IMPORTED) & events.c.type.in_(
    ("answer", "suspend", "bury", "flag", "reset", "set-schedule")
)
_FLAGS = [State.__struct_fields__.index(name) for name in ("suspended", "flagged", "changed", "missed")]
_MISTAKES = State.__struct_fields__.index("mistakes")

_undos = events.alias("undos")
NOT_UNDONE = ~exists().where(_undos.c.undoes == events.c.id)

_THE_CARD = cards.c.key == bindparam("card_key")
_READ_STATE = select(*STATE_COLUMNS).where(_THE_CARD)
_WRITE_STATE = update(cards).where(_THE_CARD)
_APPEND = insert(events).inline()
_LATEST = select(events.c.position, events.c.day).order_by(events.c.position.desc()).limit(1)


class Recorded(NamedTuple):
    """An event's id, and its card's state after it."""

    id: str
    state: State


class Head(NamedTuple):
    """The place and day of the latest event."""

    position: int = 0
    day: int | None = None


def record(connection: Connection, card_key: str, type: str, moment: Moment, **data: Any) -> Recorded:
    """Append the event of `scheduling.events` that has this tag and these fields."""
    return append(connection, card_key, msgspec.convert({"type": type, **data}, Event), moment)


def new_id(moment: Moment) -> str:
    """Unique across computers. The time comes first so that the index grows at its end."""
    return f"{max(0, moment.time_ms):012x}{os.urandom(10).hex()}"


def append(connection: Connection, card_key: str, event: Event, moment: Moment) -> Recorded:
    event_id = new_id(moment)
    row = {
        "id": event_id,
        "card": card_key,
        "type": event.__struct_config__.tag,
        "time": moment.time_ms,
        "day": moment.day,
        "data": msgspec.json.encode(event).decode(),
    }
    connection.execute(_APPEND, row)
    if isinstance(event, Undo):
        return Recorded(event_id, rebuild(connection, card_key))
    state = step(stored_state(connection, card_key), event, moment)
    _store(connection, card_key, state)
    return Recorded(event_id, state)


def rebuild(connection: Connection, card_key: str) -> State:
    """Work a card's state out afresh from the log, and store it."""
    state = fold(history(connection, card_key))
    _store(connection, card_key, state)
    return state


def history(connection: Connection, card_key: str) -> list[Logged]:
    rows = connection.execute(_logged().where(events.c.card == card_key).order_by(events.c.position))
    return [_read(row) for row in rows]


def stored_state(connection: Connection, card_key: str) -> State:
    return state_from(connection.execute(_READ_STATE, {"card_key": card_key}).one())


def state_from(values: Sequence[Any]) -> State:
    """The state that the values of `STATE_COLUMNS` stand for."""
    fields = list(values)
    for at in _FLAGS:
        fields[at] = bool(fields[at])
    fields[_MISTAKES] = tuple(msgspec.json.decode(fields[_MISTAKES]))
    return State(*fields)


def values_of(state: State) -> list[Any]:
    """A state as the values of `STATE_COLUMNS`."""
    values = list(msgspec.structs.astuple(state))
    for at in _FLAGS:
        values[at] = 1 if values[at] else 0  # The driver is slow to bind a bool.
    values[_MISTAKES] = msgspec.json.encode(state.mistakes).decode()
    return values


def head(connection: Connection) -> Head:
    return Head(*connection.execute(_LATEST).first() or ())


def last_undoable(connection: Connection) -> tuple[str, Logged] | None:
    """The learner's latest action that still stands, with its card's key."""
    query = _logged().where(_UNDOABLE, NOT_UNDONE).order_by(events.c.position.desc())
    row = connection.execute(query.limit(1)).first()
    return (row.card, _read(row)) if row else None


def is_undone(connection: Connection, event_id: str) -> bool:
    return bool(connection.scalar(select(exists().where(events.c.undoes == event_id))))


def has_answered_kind(connection: Connection, kind: str) -> bool:
    return bool(connection.scalar(select(exists().where(events.c.kind == kind))))


def _logged() -> Select[str, int, int, str, str]:
    return select(events.c.id, events.c.time, events.c.day, events.c.data, events.c.card)


def _read(row: Sequence[Any]) -> Logged:
    return Logged(row[0], Moment(row[1], row[2]), msgspec.json.decode(row[3], type=Event))


def _store(connection: Connection, card_key: str, state: State) -> None:
    values = dict(zip(State.__struct_fields__, values_of(state), strict=True))
    connection.execute(_WRITE_STATE, values | {"card_key": card_key})
