"""A collection in the last of the old formats, which every Anki since 2018 reads, as do the phone apps."""

import json
import re
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import datetime, time, timedelta
from hashlib import sha1
from html import unescape
from typing import Any

from quizapp.interchange.anki import schema
from quizapp.interchange.anki.writing.note_types import note_type_json
from quizapp.interchange.anki.writing.notes import MadeNote
from quizapp.scheduling.events import Answer
from quizapp.scheduling.state import Logged, State, standing, step
from quizapp.scheduling.study_day import ROLLOVER_HOUR, Moment, date_of

_COLUMNS = {
    "col": "crt mod scm ver dty usn ls conf models decks dconf tags",
    "notes": "guid mid mod usn tags flds sfld csum flags data",
    "cards": "nid did ord mod usn type queue due ivl factor reps lapses left odue odid flags data",
    "revlog": "cid usn ease ivl lastIvl factor time type",
}
_TEXT_COLUMNS = {"conf", "models", "decks", "dconf", "tags", "guid", "flds", "data"}
_FORMAT = 11
_UNSYNCED = -1
_DEFAULT = 1
_RED_FLAG = 1
_LONGEST_ANSWER_MS = 3_600_000
_BUTTON_OF_GRADE = {grade: button for button, grade in schema.GRADE_OF_BUTTON.items()}
# Anki's own defaults. Every deck must name a set of options.
_DEFAULT_OPTIONS = {
    **{"id": _DEFAULT, "name": "Default", "mod": 0, "usn": 0, "dyn": False},
    **{"maxTaken": 60, "autoplay": True, "replayq": True, "timer": 0},
    "new": {"delays": [1, 10], "ints": [1, 4, 0], "initialFactor": 2500, "order": 1, "perDay": 20},
    "rev": {"ease4": 1.3, "ivlFct": 1, "maxIvl": 36500, "perDay": 200},
    "lapse": {"delays": [10], "leechAction": 1, "leechFails": 8, "minInt": 1, "mult": 0},
}


class Tables:
    """`histories` are by card key. Days count from `first_day`."""

    def __init__(self, now: Moment, first_day: int, histories: Mapping[str, Sequence[Logged]]) -> None:
        self._now, self._first_day, self._histories = now, first_day, histories
        self._seconds = now.time_ms // 1000
        self._rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in _COLUMNS}
        self._decks: dict[str, dict[str, Any]] = {}
        self._review_ids: set[int] = set()
        # Anki takes an id for the time at which a thing was added.
        self._first_id = now.time_ms - 3_600_000
        self.deck("Default", "")

    @property
    def card_count(self) -> int:
        return len(self._rows["cards"])

    def deck(self, name: str, description: str) -> int:
        key = self._first_id + len(self._decks) if self._decks else _DEFAULT
        counts = {f"{what}Today": [0, 0] for what in ("new", "rev", "lrn", "time")}
        settings = {"mod": self._seconds, "usn": _UNSYNCED, "conf": _DEFAULT, "dyn": 0, "collapsed": False}
        deck = {"id": key, "name": name, "desc": description, **settings, **counts}
        return int(self._decks.setdefault(name.casefold(), deck)["id"])

    def add(self, note: MadeNote, deck: int, tags: Sequence[str]) -> None:
        position = len(self._rows["notes"]) + 1
        key = self._first_id + position
        first = unescape(re.sub(r"<[^<>]*>", "", note.fields[0]))
        checksum = int.from_bytes(sha1(first.encode(), usedforsecurity=False).digest()[:4])
        words = "".join(f" {'_'.join(tag.split())}" for tag in tags) + " "
        fields = schema.FIELD_SEPARATOR.join(note.fields)
        self._rows["notes"].append(
            (key, note.guid, note.type, self._seconds, _UNSYNCED, words, fields, first, checksum, 0, "")
        )
        for place, card in sorted(note.cards.items()):
            card_id, state = self._first_id + self.card_count, card.progress if card else State()
            schedule = self._schedule(state, position)
            self._rows["cards"].append((card_id, key, deck, place, self._seconds, _UNSYNCED, *schedule, ""))
            if card and state.reviews:
                self._add_reviews(card_id, self._histories[card.key])

    def _schedule(self, state: State, position: int) -> tuple[int, ...]:
        """The columns from `type` to `flags`."""
        if state.due is None:
            card_type, schedule = schema.NEW, (position, 0, 0)
        else:
            card_type, schedule = (
                schema.REVIEW,
                (state.due - self._first_day, state.interval, state.ease * 10),
            )
        queue = schema.SUSPENDED_QUEUE if state.suspended else card_type
        return card_type, queue, *schedule, state.reviews, state.lapses, 0, 0, 0, _RED_FLAG * state.flagged

    def _add_reviews(self, card_id: int, history: Sequence[Logged]) -> None:
        state = State()
        for logged in standing(history):
            moment, event = logged.moment, logged.event
            before, state = state, step(state, event, moment)
            if isinstance(event, Answer):
                key = moment.time_ms
                while key in self._review_ids:
                    key += 1
                self._review_ids.add(key)
                taken = min(round(event.seconds * 1000), _LONGEST_ANSWER_MS)
                result = (_BUTTON_OF_GRADE[event.grade], state.interval, before.interval, state.ease * 10)
                self._rows["revlog"].append(
                    (key, card_id, _UNSYNCED, *result, taken, _log_type(before, moment))
                )

    def database(self) -> bytes:
        start = datetime.combine(date_of(self._first_day), time(ROLLOVER_HOUR)).astimezone()
        west = -(start.utcoffset() or timedelta()) // timedelta(minutes=1)
        parts: list[Mapping[Any, Any]] = [
            {
                "schedVer": 2,
                "rollover": ROLLOVER_HOUR,
                "creationOffset": west,
                "nextPos": len(self._rows["notes"]) + 1,
            },
            {key: note_type_json(key) for key in sorted({note[2] for note in self._rows["notes"]})},
            {deck["id"]: deck for deck in self._decks.values()},
            {_DEFAULT: _DEFAULT_OPTIONS},
            {},
        ]
        times = (int(start.timestamp()), self._now.time_ms, self._now.time_ms)
        self._rows["col"] = [(1, *times, _FORMAT, 0, 0, 0, *map(json.dumps, parts))]
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute(
                "CREATE TABLE graves (usn integer NOT NULL, oid integer NOT NULL, type integer NOT NULL)"
            )
            for table, columns in _COLUMNS.items():
                names = columns.split()
                typed = (
                    f"{name} {'text' if name in _TEXT_COLUMNS else 'integer'} NOT NULL" for name in names
                )
                database.execute(f"CREATE TABLE {table} (id integer PRIMARY KEY, {', '.join(typed)})")
                database.executemany(f"INSERT INTO {table} VALUES (?{', ?' * len(names)})", self._rows[table])
            database.commit()
            return database.serialize()


def _log_type(before: State, moment: Moment) -> int:
    if before.due is None or before.first_day == moment.day:
        return schema.LOG_LEARNING
    return schema.LOG_RELEARNING if before.graded_by(moment.day) else schema.LOG_REVIEW
