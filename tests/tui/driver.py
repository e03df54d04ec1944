"""The real app under Textual's pilot, read as a learner would read it."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from rich.cells import cell_len
from textual import events

from quizapp.study.practice import Practice
from quizapp.study.sitting import Sitting
from quizapp.tui.app import QuizApp
from quizapp.tui.page.screen import PageScreen
from quizapp.tui.screens.review import ReviewScreen
from quizapp.tui.screens.today import TodayScreen


def in_app(test):
    """Runs an async test."""

    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


class Terminal:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The screen with its line breaks and bars taken out, for sentences that wrap."""
        return " ".join(self.text.replace("┃", " ").replace("│", " ").split())

    def line_with(self, text):
        return next(line for line in self.lines if text in line)

    def send(self, *keys):
        """All at once, as from a fast typist."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def press(self, *keys):
        self.send(*keys)
        await self.settle()

    async def type(self, text, *keys):
        await self.press(*("space" if character == " " else character for character in text), *keys)

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.click_at(cell_len(line[: line.index(text)]), y)

    async def click_at(self, x, y):
        await self.pilot.click(offset=(x, y))
        await self.settle()

    async def settle(self):
        for _ in range(2):
            await self.pilot.pause(0)
            while any(page.jobs.is_saving for page in self.app.screen_stack if isinstance(page, PageScreen)):
                await self.pilot.pause(0.02)

    async def until(self, text, gone=None):
        async with asyncio.timeout(20):
            while text not in self.words or (gone and gone in self.words):
                await self.pilot.pause(0.02)

    async def until_closed(self):
        async with asyncio.timeout(20):
            while self.app.return_code is None:
                await asyncio.sleep(0.02)


@asynccontextmanager
async def running(collection, screen, size=(80, 24)):
    async with QuizApp(collection.config, screen).run_test(size=size) as pilot:
        terminal = Terminal(pilot)
        await terminal.until("quiz")
        yield terminal


def today(collection, **size):
    return running(collection, TodayScreen(collection), **size)


def reviewing(collection, **size):
    return running(collection, ReviewScreen(Sitting(collection), collection.config.step_by_step), **size)


def practising(collection, *names, **settings):
    return running(collection, ReviewScreen(Practice(collection, names, **settings), False))
