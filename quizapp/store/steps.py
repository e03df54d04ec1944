"""One thing done to many cards, and undone as one.

Each card gets an ordinary event. Their ids are the step's id, a dot and a count, which is all that ties them.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection

from quizapp.scheduling.events import Event, Undo
from quizapp.scheduling.state import Logged, State, step
from quizapp.scheduling.study_day import Moment
from quizapp.store import bulk, log
from quizapp.store.database import OnProgress, driver_of, json_list

_CHUNK = 2000
_QUICK_UNDO_MS = 24 * 3600 * 1000
_FIELDS = State.__struct_fields__
_IN_STEP = "BETWEEN :step || '.' AND :step || '/'"
_STANDING = (
    f"FROM events WHERE id {_IN_STEP} AND id NOT IN (SELECT undoes FROM events WHERE undoes {_IN_STEP})"
)
_STATES = f"""
    SELECT each.key, cards.key, {", ".join(_FIELDS)}
    FROM json_each(?) AS each CROSS JOIN cards ON cards.id = value WHERE retired = 0"""
# Cards with a later event that stands, or that undid one from before.
_TOUCHED_SINCE = """
    SELECT card FROM events AS later WHERE position > :last AND iif(
        undoes ISNULL,
        NOT EXISTS (SELECT 1 FROM events WHERE undoes = later.id),
        (SELECT position FROM events WHERE id = later.undoes) <= :last)"""


def take(
    connection: Connection,
    numbers: Sequence[int],
    events: Sequence[Event],
    moment: Moment,
    progress: OnProgress | None,
) -> tuple[str, int]:
    """Give each card its event, unless that would change nothing. Gives the step and how many it changed."""
    driver, step_id, count = driver_of(connection), log.new_id(moment), 0
    expired = log.new_id(Moment(moment.time_ms - _QUICK_UNDO_MS, moment.day))
    driver.execute("DELETE FROM overwritten WHERE step < ?", (expired,))
    for start in _chunks(len(numbers), progress):
        logged, before, after = [], [], []
        for at, key, *values in driver.execute(_STATES, (json_list(numbers[start : start + _CHUNK]),)):
            event, old = events[start + at], log.state_from(values)
            if (new := step(old, event, moment)) != old:
                logged.append((key, event))
                before.append(values)
                after.append(log.values_of(new))
        keys = [key for key, _ in logged]
        was, now = _by_column(before), _by_column(after)
        # Writing a column costs time in each index that holds it, even if its value stays.
        changed = [name for name in now if now[name] != was[name]]
        if keys:
            _append(connection, step_id, count, logged, moment)
            _write(connection, keys, {name: now[name] for name in changed})
            kept = msgspec.msgpack.encode((keys, {name: was[name] for name in changed}))
            driver.execute("INSERT INTO overwritten VALUES (?, ?)", (step_id, kept))
        count += len(keys)
    return step_id, count


def step_of(event_id: str) -> str | None:
    step_id, dot, _ = event_id.partition(".")
    return step_id if dot else None


def undo(connection: Connection, step_id: str, moment: Moment, progress: OnProgress | None = None) -> int:
    """Take back what still stands of a step, and say on how many cards."""
    run, named = driver_of(connection).execute, {"step": step_id}
    standing = run(f"SELECT card, id {_STANDING}", named).fetchall()
    (last,) = run(f"SELECT max(position) FROM events WHERE id {_IN_STEP}", named).fetchone()
    touched = {key for (key,) in run(_TOUCHED_SINCE, {"last": last})}
    restored: set[str] = set()
    for (data,) in run("DELETE FROM overwritten WHERE step = :step RETURNING data", named).fetchall():
        keys, columns = msgspec.msgpack.decode(data)
        _write(connection, keys, columns, but=touched)
        restored.update(keys)
    restored -= touched
    undo_id = log.new_id(moment)
    for start in _chunks(len(standing), progress):
        undos = [(key, Undo(event_id)) for key, event_id in standing[start : start + _CHUNK]]
        _append(connection, undo_id, start, [each for each in undos if each[0] in restored], moment)
        refolded = {
            key: [Logged(log.new_id(moment), moment, undo)] for key, undo in undos if key not in restored
        }
        bulk.extend_histories(connection, refolded, bulk.histories(connection, refolded))
    return len(standing)


def _chunks(total: int, progress: OnProgress | None) -> Iterator[int]:
    for start in range(0, total, _CHUNK):
        if progress:
            progress(start, total)
        yield start


def _by_column(rows: Sequence[Sequence[Any]]) -> dict[str, Sequence[Any]]:
    return dict(zip(_FIELDS, zip(*rows, strict=True), strict=False))


def _append(
    connection: Connection, step_id: str, first: int, logged: Sequence[tuple[str, Event]], moment: Moment
) -> None:
    numbered = enumerate(logged, first)
    bulk.append_events(
        connection, ((key, Logged(f"{step_id}.{n:07}", moment, event)) for n, (key, event) in numbered)
    )


def _write(
    connection: Connection,
    keys: Sequence[str],
    columns: dict[str, Sequence[Any]],
    but: set[str] | tuple[()] = (),
) -> None:
    statement = f"UPDATE cards SET {', '.join(f'{name} = ?' for name in columns)} WHERE key = ?"
    rows = zip(*columns.values(), keys, strict=True)
    driver_of(connection).executemany(statement, [row for row in rows if row[-1] not in but])
