"""Permanent keys. The same files give the same keys on any computer."""

from collections.abc import Callable, Collection, Sequence
from hashlib import blake2b

from quizapp.cards.discovery import course_of
from quizapp.cards.identity.model import Placed

KEY_BYTES = 7


def new_keys(cards: Sequence[Placed], taken_among: Callable[[list[str]], Collection[str]]) -> list[str]:
    """A key for each card, none of them in use. `taken_among` picks out keys that the collection has."""
    tried: set[str] = set()
    repeats: dict[str, int] = {}
    courses = {deck: course_of(deck) for deck in {placed.deck for placed in cards}}

    def untried_key(placed: Placed) -> str:
        card, course = placed.card, courses[placed.deck]
        if card.id is None:
            source = f"{course}\0text\0{card.anchor}\0{card.variant}"
        else:
            source = f"{course}\0id\0{card.id}\0{card.variant}"
        key = _digest(source)
        while key in tried:
            particular = f"{source}\0{placed.deck}\0{card.answer}"
            repeats[particular] = repeats.get(particular, 0) + 1
            key = _digest(f"{particular}\0{repeats[particular]}")
        tried.add(key)
        return key

    keys = list(map(untried_key, cards))
    taken = taken_among(keys)
    while taken:
        waiting = [index for index, key in enumerate(keys) if key in taken]
        for index in waiting:
            keys[index] = untried_key(cards[index])
        taken = taken_among([keys[index] for index in waiting])
    return keys


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=KEY_BYTES).hexdigest()
