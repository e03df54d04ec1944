import re
from pathlib import Path

import pytest

from quizapp.cards.loader import read_deck
from quizapp.cli.group import quizapp

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def prose(page):
    return re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_leads_to_every_page_and_its_deck_loads():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
    deck = read_deck(
        "readme.yaml", re.search(r"```yaml\n(.*?)```", readme, re.DOTALL)[1].encode(), thorough=True
    )
    assert (deck.findings, len(deck.cards)) == ((), 5)


def test_every_command_is_listed():
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert [name for name in quizapp.commands if not re.search(rf"`{name}\b", page)] == []
