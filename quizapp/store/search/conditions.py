"""What a card can be asked to satisfy, and the SQL for it. Users' text only ever becomes a parameter."""

from typing import Literal

from msgspec import Struct

from quizapp.store.database import json_list

Figure = Literal[
    "due", "interval", "ease", "lapses", "reviews", "repeat_day", "buried_day",
    "suspended", "flagged", "changed", "missed",
]  # fmt: skip


class Contains(Struct, frozen=True):
    text: str


class Tagged(Struct, frozen=True):
    """The tag or any below it; `*` stands for any run of characters."""

    pattern: str


class Among(Struct, frozen=True):
    column: Literal["deck", "type", "kind"]
    values: tuple[int | str, ...]


class Between(Struct, frozen=True):
    """The card has the figure, and it lies within these, ends included."""

    column: Figure
    low: int = -(2**62)
    high: int = 2**62


class Not(Struct, frozen=True):
    part: "Condition"


class Every(Struct, frozen=True):
    parts: tuple["Condition", ...] = ()


class Either(Struct, frozen=True):
    parts: tuple["Condition", ...]


Condition = Contains | Tagged | Among | Between | Not | Every | Either


def is_worded(condition: Condition) -> bool:
    """Whether it asks about words and tags, and nothing else."""
    match condition:
        case Not(part):
            return is_worded(part)
        case Every(parts) | Either(parts):
            return bool(parts) and all(map(is_worded, parts))
    return isinstance(condition, Contains | Tagged)


class Where:
    """A condition as SQL over `cards`."""

    def __init__(self, condition: Condition) -> None:
        self.parameters: dict[str, object] = {}
        # Parameters that are to be given the `json_list` of the cards that satisfy each of these.
        self.worded: dict[str, Condition] = {}
        self.sql = self._sql(condition)

    def _sql(self, condition: Condition) -> str:
        match condition:
            case Among(column, values):
                # The plus keeps SQLite from choosing another index than the one in file order.
                return f"+{column} IN (SELECT value FROM json_each({self._bind(json_list(values))}))"
            case Between(column, low, high):
                return f"+{column} BETWEEN {self._bind(low)} AND {self._bind(high)}"
            case Not(part) if not is_worded(part):
                # Unlike NOT, this is true of a card that lacks the figure.
                return f"({self._sql(part)}) IS NOT 1"
            case Every(parts) if not is_worded(condition):
                return " AND ".join(map(self._sql, parts)) or "1"
            case Either(parts) if not is_worded(condition):
                return f"({' OR '.join(map(self._sql, parts))})"
        name = f"w{len(self.worded)}"
        self.worded[name] = condition
        return f"+id IN (SELECT value FROM json_each(:{name}))"

    def _bind(self, value: object) -> str:
        name = f"p{len(self.parameters)}"
        self.parameters[name] = value
        return f":{name}"
