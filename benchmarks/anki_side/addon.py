# mypy: disable-error-code="import-not-found"
"""Goes straight to review, gives some answers, and notes when the first question was shown."""

import os
import time
from pathlib import Path
from typing import Final

from aqt import gui_hooks, mw

_KEY_MS = 150
_AGAIN: Final = 1
_shown: list[float] = []


def _on_question(_card: object) -> None:
    _shown.append(time.time())
    if len(_shown) > int(os.environ["BENCH_ANSWERS"]):
        _keys.stop()
        draft = Path(os.environ["BENCH_NOTE"] + ".new")
        draft.write_text(str(_shown[0]), encoding="utf-8")
        draft.replace(os.environ["BENCH_NOTE"])


def _press() -> None:
    if mw.reviewer.state == "question":
        mw.reviewer._showAnswer()
    elif mw.reviewer.state == "answer":
        mw.reviewer._answerCard(_AGAIN)


_keys = mw.progress.timer(_KEY_MS, _press, repeat=True, parent=mw)
gui_hooks.profile_did_open.append(lambda: mw.moveToState("review"))
gui_hooks.reviewer_did_show_question.append(_on_question)
