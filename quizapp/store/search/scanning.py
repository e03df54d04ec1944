"""Finding the cards of a deck whose words and tags satisfy a condition.

SQLite passes over the blocks that lack a word which is needed, and Python looks at each card of the others.
"""

import fnmatch
import re
import sqlite3
from collections.abc import Callable
from functools import cache, reduce
from itertools import compress, repeat
from operator import and_, contains, or_

import msgspec

from quizapp.store.search.conditions import Condition, Contains, Either, Every, Not, Tagged
from quizapp.store.search.texts import BETWEEN_CARDS, IN_DECK, searchable, tag_path

# Given some cards' texts and tags, a byte for each card: 1 if it passes. As one number, to join with `and_`.
_Test = Callable[[list[str], list[str]], int]


class Scanner:
    """For a condition that `is_worded`."""

    def __init__(self, condition: Condition) -> None:
        self._reads_tags = False
        self._test = self._test_of(condition)
        self._globs: dict[str, str] = {}
        tags = "tags" if self._reads_tags else "NULL"
        self._query = f"""
            SELECT group_concat(numbers), group_concat(texts, :between), group_concat({tags}, :between)
            FROM search_blocks WHERE {IN_DECK} AND {self._may_pass(condition)}"""

    def found_in(self, driver: sqlite3.Connection, deck: int) -> list[int]:
        """Row numbers, in file order."""
        given = self._globs | {"deck": deck, "between": BETWEEN_CARDS}
        numbers, joined, tags = driver.execute(self._query, given).fetchone()
        if numbers is None:
            return []
        texts = joined.split(BETWEEN_CARDS)
        passes = self._test(texts, (tags or "").split(BETWEEN_CARDS))
        return list(compress(msgspec.json.decode(f"[{numbers}]"), passes.to_bytes(len(texts))))

    def _may_pass(self, condition: Condition) -> str:
        """SQL that is true of a block unless none of its cards can pass."""
        match condition:
            case Contains(text):
                return self._holds("texts", searchable(text))
            case Tagged(pattern):
                return self._holds("tags", "\n" + tag_path(pattern).partition("*")[0])
            case Every(parts):
                return " AND ".join(map(self._may_pass, parts))
            case Either(parts):
                return f"({' OR '.join(map(self._may_pass, parts))})"
        return "1"

    def _holds(self, column: str, text: str) -> str:
        name = f"p{len(self._globs)}"
        self._globs[name] = f"*{_literal(text)}*"
        return f"{column} GLOB :{name}"

    def _test_of(self, condition: Condition) -> _Test:
        match condition:
            case Contains(given):
                word = searchable(given)
                return lambda texts, _: int.from_bytes(map(contains, texts, repeat(word)))
            case Tagged(pattern):
                self._reads_tags, has_tag = True, _tag_test(pattern)
                return lambda _, tags: int.from_bytes(map(has_tag, tags))
            case Not(part):
                test = self._test_of(part)
                return lambda texts, tags: test(texts, tags) ^ int.from_bytes(b"\1" * len(texts))
            case Every(parts) | Either(parts):
                tests, join = list(map(self._test_of, parts)), and_ if type(condition) is Every else or_
                return lambda texts, tags: reduce(join, [test(texts, tags) for test in tests])
        raise AssertionError(condition)


def _tag_test(pattern: str) -> Callable[[str], bool]:
    """Cards mostly share their tags, so each set of them is tried once."""
    glob = "*".join(map(_literal, tag_path(pattern).split("*")))
    fits = re.compile(fnmatch.translate(f"{glob}/*")).match
    return cache(lambda lines: any(map(fits, lines.split("\n")[1:])))


def _literal(text: str) -> str:
    """For SQLite's GLOB, which is twice as quick as instr(), and for `fnmatch`."""
    return re.sub(r"[*?\[]", r"[\g<0>]", text)
