"""An entry as plain fields, in one form however they were spelled."""

from collections.abc import Callable, Mapping
from typing import Any

from quizapp.cards.media import media_in

Fields = dict[str, Any]


def tidy(fields: Mapping[str, Any]) -> Fields:
    """As a deck file would give them back: all text, and nothing that is empty or says the default."""
    made = {}
    for key, value in fields.items():
        if type(value) is not str:
            if value is None:
                continue
            value = with_texts(value, str)
        if key in _TIDIERS:
            value = _TIDIERS[key](value)
        if value.strip() if type(value) is str else value:
            made[key] = value
    return made


def _tidy_tags(tags: Any) -> Any:
    if isinstance(tags, dict):
        return tags  # The loader says what is wrong with it.
    given = tags.split(",") if isinstance(tags, str) else tags
    return list({tag: None for each in given if (tag := str(each).strip())})


_TIDIERS: dict[str, Callable[[Any], Any]] = {
    "tags": _tidy_tags,
    "reverse": lambda flag: "true" if str(flag).lower() in ("true", "yes", "on") else "",
    "id": lambda name: str(name).strip(),
}


def with_texts(value: Any, change: Callable[[str], str]) -> Any:
    """Lists and mappings as they are, with each value in them as text, changed."""
    if type(value) is str:
        return change(value)
    if isinstance(value, (list, tuple)):
        return [with_texts(each, change) for each in value]
    if isinstance(value, Mapping):
        return {key: with_texts(each, change) for key, each in value.items() if each is not None}
    return change(str(value).lower() if isinstance(value, bool) else str(value))


def links_in(value: Any) -> list[str]:
    """The media named anywhere in an entry."""
    if isinstance(value, str):
        return media_in(value)
    return [
        link for each in (value.values() if isinstance(value, dict) else value) for link in links_in(each)
    ]
