"""Two apps and a script on one collection."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.safety.owner import ROOT, answers_in, sql, until
from tests.safety.terminal import App

CARDS = 30
SCRIPT = """
from quizapp.cli.group import quizapp
for number in range(10):
    for command in (f"answer s{number} --grade good", f"set s{number} flagged", "backup"):
        assert not quizapp(command.split(), standalone_mode=False)
"""


def go_through(app):
    """Grade until the summary comes, and give all that was painted."""
    painted = []
    while "Summary" not in app.words:
        before = re.findall(r" q\d+ ", app.words)[-1]
        app.press(" 3")
        until(lambda before=before: set(re.findall(r" q\d+ |Summary", app.words)) - {before})
        painted.append(app.words)
    return " ".join(painted)


def test_no_lock_error_and_no_card_graded_twice(owner):
    owner.study(0, cards=CARDS)
    cards = "".join(f"- {{id: s{n}, q: s{n}, a: a}}\n" for n in range(10))
    (owner.home / "decks/script.yaml").write_text(cards, encoding="utf-8")
    command = [sys.executable, "-c", SCRIPT]
    with App("review", "t") as one, App("review", "t") as other, ThreadPoolExecutor(2) as pool:
        for app in (one, other):
            app.shows(" q0 ")
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as script:
            while not script.stdout.readline().startswith(b"Good") and script.poll() is None:
                pass
            painted = " ".join(pool.map(go_through, (one, other)))
            assert (script.communicate()[1], script.returncode) == (b"", 0)
    assert "this grade was not saved" in painted
    assert "busy" not in painted
    assert sql(owner.path, "SELECT DISTINCT reviews FROM cards") == [(1,)]
    assert answers_in(owner.path) == CARDS + 10
    owner.assert_whole()
