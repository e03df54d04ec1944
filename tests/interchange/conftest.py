import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from quizapp.cli.group import quizapp


class User:
    def __init__(self, folder, home):
        self.folder, self.home, self.decks = folder, home, home / "decks"

    def run(self, *arguments, code=0, stdin=None):
        result = CliRunner().invoke(quizapp, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    def json(self, *arguments, **more):
        return json.loads(self.run(*arguments, "--json", **more).stdout)

    def save(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def imports(self, text, *options, name="words.csv"):
        return self.json("import", self.save(name, text), *options)

    def refusal(self, text, *options, name="words.csv"):
        return self.run("import", self.save(name, text), *options, code=1).stderr

    def pairs(self):
        return [(card["question"], card["answer"]) for card in self.json("cards")]

    def edit(self, old, new, deck="words"):
        path = self.decks / f"{deck}.yaml"
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def files(self):
        paths = [*self.decks.rglob("*"), *self.home.glob("*.json")]
        return {path: path.is_file() and path.read_bytes() for path in paths}


@pytest.fixture
def user(tmp_path, home, monkeypatch):
    monkeypatch.setenv("QUIZAPP_BUNDLED_DECKS", "")
    return User(tmp_path / "files", home)


@pytest.fixture
def imports():
    """Other tools' files, where they lie beside the checkout."""
    folder = Path(__file__).parents[3] / "shared" / "imports"
    if not folder.is_dir():
        pytest.skip("no ../shared/imports")
    return folder
