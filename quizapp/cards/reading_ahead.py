"""A second process that parses a large load's next batch of decks while the first stores the last one.

It only reads, and nothing depends on it: a deck that it did not parse from the very same bytes is parsed as
usual. A process pool's worker would outlive a killed parent, whereas this ends at its next write to the pipe.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import msgspec

from quizapp.cards.model import Ready
from quizapp.errors import RefusedError

_SIZE_BYTES = 8


@contextmanager
def read_ahead(batches: list[list[str]]) -> Iterator[Iterator[Ready]]:
    """For each batch of paths in turn, what is ready. The batches end early if the process does."""
    # With -P and our own path, no module is taken from the working folder, which may be a stranger's decks.
    command = [sys.executable, "-P", "-m", __name__]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
        )
    except OSError:
        yield iter(())
        return
    with process:
        try:
            assert process.stdin
            assert process.stdout
            with suppress(OSError), process.stdin:
                process.stdin.write(msgspec.msgpack.encode(batches))
            yield _received(process.stdout)
        finally:
            process.kill()


def _received(stream: IO[bytes]) -> Iterator[Ready]:
    # Anything that Python's start-up prints would pass for an enormous size.
    with suppress(msgspec.DecodeError, OverflowError, MemoryError):
        while size := int.from_bytes(stream.read(_SIZE_BYTES)):
            yield msgspec.msgpack.decode(stream.read(size), type=Ready)


def _serve() -> None:
    batches = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=list[list[str]])
    from quizapp.cards.loader import read_deck
    from quizapp.cards.syntax.reading import read_bytes

    gc.set_threshold(200_000)
    for paths in batches:
        ready: Ready = {}
        for path in map(Path, paths):
            with suppress(RefusedError):
                data = read_bytes(path)
                ready[str(path)] = data, read_deck(path, data)
        message = msgspec.msgpack.encode(ready)
        sys.stdout.buffer.writelines([len(message).to_bytes(_SIZE_BYTES), message])
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
