"""Odd arguments and surroundings give 0, 1 or 2, and never a traceback."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ODD = [
    "",
    "-1",
    "9" * 5000,
    "\udcff.yaml",
    "~nobody-here/a.csv",
    "x" * 300 + ".csv",
    "folder.csv",
    "\x1b[31m",
]
COMMANDS = """
    cards _; cards --deck _; cards --limit _; due _; show _; answer _ x; answer CARD _; show CARD --seed _;
    set CARD due _; set --query _ flagged; kinds _; generate bayes --seed _; generate bayes --option _;
    solve _; new _; add _; add a.yaml --as _; remove _; check _; import _;
    import a.csv --question _ --dry-run;
    export _ --to out.csv; export a --to _; exam new _; exam new a --questions 1 --title _; exam list _;
    exam mark PAPER _; exam mark PAPER --template --to _; exam export PAPER --to _; plan a --exam _; stats _;
    restore _ --yes
"""
CARD = "- {id: CARD, type: typed, q: a, a: b}"


@pytest.mark.parametrize("command", [each.strip() for each in COMMANDS.split(";")])
def test_odd_arguments(run, tmp_path, home, command):
    (tmp_path / "folder.csv").mkdir()
    for path, text in (
        (home / "decks/a.yaml", CARD),
        (tmp_path / "a.yaml", CARD),
        (tmp_path / "a.csv", "a,b"),
    ):
        path.write_text(text, encoding="utf-8")
    if "PAPER" in command:
        paper = json.loads(run("exam", "new", "a", "--questions", 1, "--json").stdout)[0]
        command = command.replace("PAPER", paper["id"])
    for odd in ODD:
        code, stdout, stderr, _ = run(*(odd if word == "_" else word for word in command.split()), "--json")
        assert code in (0, 1, 2)
        assert "\x1b" not in stdout + stderr
        if stdout or not code:
            json.loads(stdout)
        else:
            assert stderr


def in_shell(line, folder):
    line = line.replace("quizapp", f'"{sys.executable}" -m quizapp')
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    return subprocess.run(line, shell=True, cwd=folder, env=environment, capture_output=True, check=False)


@pytest.mark.skipif(sys.platform != "linux", reason="needs sh, /dev/full and a locale that is only ASCII")
@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("quizapp generate bayes --count 200 | head -1", 0, ""),
        ("quizapp decks >&- 2>&-", 0, ""),
        ("quizapp solve - <&-", 1, "no problems"),
        ("quizapp schema >/dev/full", 1, "No space left"),
        ("touch file; QUIZAPP_HOME=file quizapp decks", 1, "Cannot write"),
        ("QUIZAPP_HOME='~nobody-here/x' quizapp locate", 0, ""),
        ("env -u HOME -u QUIZAPP_HOME quizapp locate", 0, ""),
        ("mkdir gone; cd gone; rmdir ../gone; quizapp check .", 1, "No such file"),
        (r"printf 'front,back,deck\na,b,\303\251\n' | LC_ALL=C PYTHONUTF8=0 quizapp import -", 1, "UTF-8"),
    ],
)
def test_odd_surroundings(tmp_path, every_type, line, code, said):
    done = in_shell(line, tmp_path)
    assert done.returncode == code
    assert said.encode() in done.stderr
    assert b"Traceback" not in done.stderr
    assert b"Exception" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_ctrl_c():
    import signal

    command = [sys.executable, "-m", "quizapp", "generate", "bayes", "--count", "10000"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background would pass on its own deafness to it.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.communicate()[1].strip() == b"Aborted!"
    assert child.returncode == 1


INTERRUPTED_IMPORT = """
import sys

class Interrupt:
    def __set_name__(self, *_):
        raise KeyboardInterrupt

    def find_spec(self, name, *_):
        if name == {module!r}:
            {interrupt}

sys.meta_path.insert(0, Interrupt())
import quizapp.__main__
"""


@pytest.mark.parametrize("module", ["click", "quizapp.cli.exams", "sqlalchemy"])
@pytest.mark.parametrize("interrupt", ["raise KeyboardInterrupt", "class Any: field = self"])
def test_ctrl_c_while_loading(module, interrupt):
    program = INTERRUPTED_IMPORT.format(module=module, interrupt=interrupt)
    done = subprocess.run([sys.executable, "-c", program, "due"], capture_output=True, check=False)
    assert (done.returncode, done.stderr.strip()) == (1, b"Aborted!")
