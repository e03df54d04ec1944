import json
import shutil

import pytest
from click.testing import CliRunner

from quizapp.cli.group import quizapp


class Shell:
    def __call__(self, *arguments, code=0, stdin=None):
        result = CliRunner().invoke(quizapp, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    def json(self, *arguments, **more):
        return json.loads(self(*arguments, "--json", **more).stdout)

    def card(self, author_id):
        return next(card for card in self.json("cards") if card["author_id"] == author_id)


@pytest.fixture
def run(home, monkeypatch, pytestconfig):
    """The commands, on a collection with a card of every type."""
    monkeypatch.setenv("QUIZAPP_BUNDLED_DECKS", "")
    shutil.copy(pytestconfig.rootpath / "tests/data/every_type.yaml", home / "decks")
    return Shell()
