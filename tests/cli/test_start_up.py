import subprocess
import sys

SLOW = {"alembic", "chardet", "lark", "pydantic", "rapidfuzz", "sympy", "yaml", "sqlalchemy.orm"}

FIRST_CARD = """
import quizapp.cli.group
from quizapp.cli import app
from quizapp.tui.app import QuizApp
from quizapp.tui.look import Look
from quizapp.tui.page.sheet import Sheet

app.show = lambda config, screen: screen.paint(Sheet(76, 22, Look()))
quizapp.cli.group.quizapp(["review"], standalone_mode=False)
"""


def imported_by(program):
    listing = f"{program}\nimport sys; print(*sys.modules)"
    return set(
        subprocess.run(
            [sys.executable, "-c", listing], capture_output=True, text=True, check=True
        ).stdout.split()
    )


def test_help_loads_no_library_but_click():
    loaded = imported_by("import quizapp.cli.group")
    assert "click" in loaded
    assert not loaded & {*SLOW, "textual", "rich", "sqlalchemy", "msgspec"}


def test_unchanged_decks_reach_the_first_card_without_the_slow_libraries():
    assert "yaml" in imported_by(FIRST_CARD)
    loaded = imported_by(FIRST_CARD)
    assert "textual" in loaded
    assert not loaded & SLOW


def test_the_first_card_loads_no_other_screen_and_a_plain_one_no_markup(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZAPP_BUNDLED_DECKS", str(tmp_path / "bundled"))
    (tmp_path / "bundled" / "course").mkdir(parents=True)
    (tmp_path / "bundled" / "course" / "deck.yaml").write_text("- {q: One, a: Two}\n", encoding="utf-8")
    imported_by(FIRST_CARD)
    loaded = imported_by(FIRST_CARD)
    assert "quizapp.render.terminal.prose" in loaded
    screens = {
        f"quizapp.tui.screens.{name}" for name in ("browse", "card_form", "exams", "statistics", "today")
    }
    areas = {"quizapp.exams", "quizapp.interchange", "quizapp.cards.loader", "quizapp.generators.problems"}
    assert not loaded & {*screens, *areas, "markdown_it", "pylatexenc", "pygments.lexers", "mpmath"}


def test_a_template_is_posed_without_the_yaml_parser(home, monkeypatch):
    monkeypatch.setenv("QUIZAPP_BUNDLED_DECKS", "")
    card = "- {type: number, variables: {n: {from: 2, to: 9}}, q: Double <<n>>., a: 2 * n}"
    (home / "decks" / "deck.yaml").write_text(card, encoding="utf-8")
    imported_by(FIRST_CARD)
    loaded = imported_by(FIRST_CARD)
    assert "quizapp.cards.templates.drawing" in loaded
    assert "yaml" not in loaded
