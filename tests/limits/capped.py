"""The real commands in a process whose memory and CPU time are capped, where the platform allows it.

One process serves many commands, which spares starting it each time. The caps are guards, far above any need.
"""

import json
import subprocess
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_MEMORY_BYTES = 3 * 2**30
_SECONDS_A_COMMAND = 40


class Outcome(NamedTuple):
    code: int
    stdout: str
    stderr: str
    # The traceback, if there was one.
    crash: str


class Capped:
    def __init__(self):
        self._child = None

    def __call__(self, folder, *arguments, stdin=""):
        """`folder` is the working folder, and has the collection under `home`."""
        if self._child is None or self._child.poll() is not None:
            self.close()
            command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
            self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root)
        self._child.stdin.write(json.dumps([str(folder), list(map(str, arguments)), stdin]).encode() + b"\n")
        self._child.stdin.flush()
        reply = self._child.stdout.readline()
        assert reply, f"stopped by a cap, with status {self._child.wait()}"
        outcome = Outcome(*json.loads(reply))
        assert not outcome.crash, outcome.crash
        return outcome

    def close(self):
        if self._child:
            self._child.communicate()
            self._child = None


def _cap(name, amount):
    # Windows has no such module, and macOS refuses a cap on memory.
    with suppress(ImportError, ValueError, OSError):
        import resource

        limit = getattr(resource, name)
        resource.setrlimit(limit, (amount, resource.getrlimit(limit)[1]))


def _serve():
    from contextlib import chdir

    from click.testing import CliRunner

    from quizapp.cli.group import quizapp

    _cap("RLIMIT_DATA", _MEMORY_BYTES)
    _cap("RLIMIT_CORE", 0)
    for line in sys.stdin.buffer:
        folder, arguments, stdin = json.loads(line)
        _cap("RLIMIT_CPU", int(time.process_time()) + _SECONDS_A_COMMAND)
        environment = {"QUIZAPP_HOME": f"{folder}/home", "QUIZAPP_BUNDLED_DECKS": ""}
        with chdir(folder):
            result = CliRunner().invoke(quizapp, arguments, input=stdin, env=environment)
        has_crashed = result.exception and not isinstance(result.exception, SystemExit)
        crash = "".join(traceback.format_exception(result.exception)) if has_crashed else ""
        print(json.dumps([result.exit_code, result.stdout, result.stderr, crash]), flush=True)


if __name__ == "__main__":
    _serve()
