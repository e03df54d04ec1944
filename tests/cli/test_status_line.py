import io
import sys
import time

from quizapp.cli import status_line


class Screen(io.StringIO):
    def isatty(self):
        return True


def test_one_long_step_keeps_the_line_moving_and_leaves_nothing(monkeypatch):
    monkeypatch.setattr(status_line, "TICK_SECONDS", 0.01)
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    with status_line.status_line("Reading decks") as report:
        while screen.getvalue().count("\rReading decks (") < 2:
            time.sleep(0.01)
        report(1000, 2000)
        while f"{'█' * 12}{'░' * 12}  50% (" not in screen.getvalue():
            time.sleep(0.01)
    *_, last, blank, end = screen.getvalue().split("\r")
    assert (blank, end) == (" " * len(last), "")


def test_a_pipe_gets_no_line(monkeypatch, capsys):
    monkeypatch.setattr(status_line, "TICK_SECONDS", 0)
    with status_line.status_line("Reading decks") as report:
        report(1, 2)
        time.sleep(0.02)
    assert capsys.readouterr() == ("", "")
