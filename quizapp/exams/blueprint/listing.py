"""The blueprints that can be given by name, as a list shows them."""

from pathlib import Path
from typing import NamedTuple

from quizapp.exams.blueprint.places import known_blueprints
from quizapp.exams.blueprint.reading import read_blueprint
from quizapp.study.collection import Collection


class ListedBlueprint(NamedTuple):
    name: str
    minutes: int | None
    # Empty if the file has errors.
    title: str
    file: Path


def listed_blueprints(collection: Collection) -> list[ListedBlueprint]:
    listed = []
    for name, path in known_blueprints(collection).items():
        read = read_blueprint(path).value
        listed.append(ListedBlueprint(name, read.minutes if read else None, read.title if read else "", path))
    return listed
