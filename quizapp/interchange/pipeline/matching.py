"""Which of the source's notes were imported before, and where they are now."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from quizapp.cards.discovery import course_of
from quizapp.cards.identity import typos
from quizapp.interchange.pipeline.record import Imported, Note
from quizapp.interchange.pipeline.screening import Incoming

Left = TypeVar("Left", bound=Note)
Right = TypeVar("Right", bound=Note)


class Present(Note, eq=False, gc=False):
    """An entry that a deck has now, and its place in the file."""

    entry: int


class Match(Struct, gc=False):
    incoming: Incoming
    before: Imported | None
    present: Present | None


class Origin(NamedTuple):
    source: str
    has_global_ids: bool
    # Whether the user named a deck. If not, cards are followed to wherever they have been moved.
    is_placed: bool


def match(
    incoming: Sequence[Incoming], imported: Sequence[Imported], present: Sequence[Present], origin: Origin
) -> list[Match]:
    sources = _same_sources(incoming, imported, origin.source)
    if not origin.has_global_ids:
        _drop_ids_of_others(incoming, [*present, *imported], sources)
    anywhere = not origin.is_placed

    now = _Pairs(imported, present)
    now.by(_id_in_course).by(_text_in_deck).by(_question_in_deck).by(_text_in_course)
    now.by(_answer_in_deck, if_unique=lambda old, new: not typos.says_little(old.answer))
    if anywhere:
        now.by(_id if origin.has_global_ids else _id_and_question).by(_text)

    before = _Pairs(incoming, imported).by(_id_in_course)
    if anywhere and origin.has_global_ids:
        before.by(_id)
    before.by(_text_in_deck).only(lambda old: old.source in sources).by(_question_in_deck)
    before.by(_answer_in_deck, if_unique=_is_mended_question)

    found = {new: now.pairs[old] for new, old in before.pairs.items() if old in now.pairs}
    taken, from_imports = set(found.values()), set(now.pairs.values())
    # Without an id, a card can only be matched within its deck.
    decks = {new.deck for new in incoming}
    rest = _Pairs(
        [new for new in incoming if new not in found],
        [each for each in present if each not in taken and (each.id or each.deck in decks)],
    )
    rest.by(_id_in_course)
    if anywhere and origin.has_global_ids:
        rest.by(_id)
    # Another import's card with the same question is another card, as a word may have two meanings.
    rest.by(_text_in_deck).only(lambda each: each not in from_imports).by(_question_in_deck)
    found |= rest.pairs
    return [Match(new, before.pairs.get(new), found.get(new)) for new in incoming]


def _id(note: Note) -> Hashable:
    return note.id


def _id_in_course(note: Note) -> Hashable:
    return note.id and (course_of(note.deck), note.id)


def _id_and_question(note: Note) -> Hashable:
    return note.id and (note.id, note.anchor)


def _text(note: Note) -> Hashable:
    return note.anchor, note.answer


def _text_in_course(note: Note) -> Hashable:
    return course_of(note.deck), note.anchor, note.answer


def _text_in_deck(note: Note) -> Hashable:
    return note.deck, note.anchor, note.answer


def _question_in_deck(note: Note) -> Hashable:
    return note.deck, note.anchor


def _answer_in_deck(note: Note) -> Hashable:
    return note.deck, note.answer


def _is_mended_question(one: Note, other: Note) -> bool:
    return typos.is_typo(typos.read(other.anchor), typos.read(one.anchor), typos.says_little(one.answer))


def _same_sources(incoming: Sequence[Incoming], imported: Sequence[Imported], source: str) -> set[str]:
    """This file, and any whose cards it has at least half of, as a later download would."""
    questions = set(map(_question_in_deck, incoming)) if imported else set()
    sizes = Counter(old.source for old in imported)
    shared = Counter(old.source for old in imported if _question_in_deck(old) in questions)
    alike = {name for name, count in shared.items() if count > 1 and 2 * count >= sizes[name]}
    return alike | {source} if source else alike


def _drop_ids_of_others(incoming: Sequence[Incoming], known: Sequence[Note], sources: set[str]) -> None:
    """Two files may each call their first card q1."""
    holders = {_id_in_course(note): note for note in known if note.id}
    for new in incoming:
        old = holders.get(_id_in_course(new))
        if old is None or old.anchor == new.anchor or (isinstance(old, Imported) and old.source in sources):
            continue
        if old.answer != new.answer or typos.says_little(new.answer):
            new.drop_id()


class _Pairs(Generic[Left, Right]):
    """Pairs made by one key after another, each among those that are left."""

    def __init__(self, lefts: Iterable[Left], rights: Iterable[Right]) -> None:
        self.pairs: dict[Left, Right] = {}
        self._lefts = list(lefts)
        self._rights = list(rights)

    def only(self, is_kept: Callable[[Right], bool]) -> "_Pairs[Left, Right]":
        self._rights = list(filter(is_kept, self._rights))
        return self

    def by(
        self, key: Callable[[Note], Hashable], if_unique: Callable[[Note, Note], bool] | None = None
    ) -> "_Pairs[Left, Right]":
        if not (self._lefts and self._rights):
            return self
        waiting: dict[Hashable, list[Right]] = {}
        for right in reversed(self._rights):
            waiting.setdefault(key(right), []).append(right)
        waiting.pop(None, None)
        if not waiting:
            return self
        counts = Counter(map(key, self._lefts)) if if_unique else Counter()
        paired = len(self.pairs)
        for left, rivals in zip(self._lefts, map(waiting.get, map(key, self._lefts)), strict=True):
            if not rivals or (left.id and rivals[-1].id and left.id != rivals[-1].id):
                continue
            if if_unique is None or (len(rivals) == counts[key(left)] == 1 and if_unique(left, rivals[0])):
                self.pairs[left] = rivals.pop()
        if len(self.pairs) == paired:
            return self
        taken = set(self.pairs.values())
        self._lefts = [left for left in self._lefts if left not in self.pairs]
        return self.only(lambda right: right not in taken)
