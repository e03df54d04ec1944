"""When a missed card comes back within a run: after a few others, not at once."""

from collections.abc import Iterable
from typing import Generic, TypeVar

T = TypeVar("T")

GAP = 4


class Repeats(Generic[T]):
    """Repeats do not bring each other nearer, or a handful of them could crowd out all the rest."""

    def __init__(self) -> None:
        self._others_answered = 0
        self._ready_at: dict[T, int] = {}

    def __len__(self) -> int:
        return len(self._ready_at)

    def __contains__(self, item: object) -> bool:
        return item in self._ready_at

    def answered(self, item: T, comes_back: bool) -> None:
        self._others_answered += self._ready_at.pop(item, None) is None
        if comes_back:
            self.add(item)

    def add(self, item: T) -> None:
        self._ready_at.setdefault(item, self._others_answered + GAP)

    def discard(self, item: T) -> None:
        self._ready_at.pop(item, None)

    def set_to(self, items: Iterable[T]) -> None:
        """Those that were already waiting keep their places."""
        self._ready_at = {item: self._ready_at.get(item, self._others_answered + GAP) for item in items}

    def next(self, others_left: bool) -> T | None:
        """The one whose turn it is, if any."""
        first = min(self._ready_at, key=self._ready_at.__getitem__, default=None)
        if first is None or (others_left and self._ready_at[first] > self._others_answered):
            return None
        return first
