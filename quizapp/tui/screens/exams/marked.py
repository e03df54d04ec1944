"""One marked question after another. A written answer gets its marks here."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from rich.text import Text

from quizapp.exams.attempts import mark_by_hand
from quizapp.exams.images import image_file
from quizapp.exams.results import WRITTEN, Results
from quizapp.question.blocks import Text as TextBlock
from quizapp.question.marking import out_of
from quizapp.study.attempt import Attempt
from quizapp.study.collection import Collection
from quizapp.tui.page.screen import Offer, PageScreen
from quizapp.tui.page.sheet import Sheet, styled
from quizapp.tui.question.view import AttemptView
from quizapp.tui.screens.media import offers_to_open
from quizapp.tui.screens.solution import SolutionScreen

_HALF = Fraction(1, 2)


class MarkedScreen(PageScreen):
    """On leaving, `report` hears the results as they stand and the index of the question shown."""

    def __init__(
        self,
        collection: Collection,
        sitting: int,
        results: Results,
        index: int,
        report: Callable[[Results, int], None],
    ) -> None:
        super().__init__()
        self._collection = collection
        self._sitting = sitting
        self._results = results
        self._report = report
        self._show(index)

    def _show(self, index: int) -> None:
        self._index, self._result = index, self._results.questions[index]
        attempt = Attempt(self._result.question.question)
        attempt.marking = self._result.marking
        self._view = AttemptView(attempt, self._result.marks)
        if self._view.form:
            self._view.form.restore(self._result.entries)
        self.scroll_to_top()

    def back(self) -> None:
        self._report(self._results, self._index)
        super().back()

    def heading(self) -> tuple[Text, Text]:
        look, result = self.quiz.look, self._result
        title = f"Question {result.number} of {len(self._results.questions)}"
        score = "to mark" if result.outcome == "unmarked" else out_of(result.earned, result.marks)
        return styled((title, "bold"), (f" · {result.question.topic}", look.muted)), styled((score, "bold"))

    def offers(self) -> list[Offer]:
        result, question, offers = self._result, self._result.question.question, []
        if result.is_flip:
            shares = {"exam_none": Fraction(0), "exam_half": _HALF, "exam_full": Fraction(1)}
            offers += [
                Offer(name, partial(self._settle, result.marks * share)) for name, share in shares.items()
            ]
            offers += [
                Offer(
                    "exam_more", partial(self._give, min(result.earned + _HALF, result.marks)), in_bar=False
                ),
                Offer(
                    "exam_less", partial(self._give, max(result.earned - _HALF, Fraction(0))), in_bar=False
                ),
            ]
        offers += offers_to_open(self, self._view, partial(image_file, result.question.images))
        if question.solution:
            walk = partial(SolutionScreen, f"Solution to question {result.number}", [question], first_step=1)
            offers.append(Offer("solution", lambda: self.app.push_screen(walk())))
        if result.number < len(self._results.questions):
            offers.append(Offer("forward", partial(self._show, self._index + 1), "Next"))
        if self._index:
            offers.append(Offer("backward", partial(self._show, self._index - 1)))
        return [*offers, Offer("done", self.back, in_bar=False)]

    def _give(self, marks: Fraction, then: Callable[[], None] = lambda: None) -> None:
        def show(results: Results) -> None:
            self._results = results
            self._show(self._index)
            then()

        number = self._result.number
        self.jobs.save(lambda _: mark_by_hand(self._collection, self._sitting, number, marks), show)

    def _settle(self, marks: Fraction) -> None:
        self._give(marks, partial(self._go_on, was_waiting=self._result.outcome == "unmarked"))

    def _go_on(self, was_waiting: bool) -> None:
        """A first mark leads on to the next answer that waits for one, and the last back to the results."""
        if was_waiting and (waiting := self._results.unmarked):
            self._show(next((each for each in waiting if each.number > self._index), waiting[0]).number - 1)
        elif was_waiting:
            self.back()

    def paint(self, sheet: Sheet) -> None:
        if not self._result.is_flip:
            self._view.paint(sheet)
            return
        look, question = sheet.look, self._result.question.question
        sheet.blocks(question.prompt)
        sheet.gap()
        top = len(sheet)
        sheet.rule(styled(("Your answer", "bold")))
        written = self._result.entries.get(WRITTEN)
        sheet.note(written or "Nothing was typed.", "" if written else f"italic {look.muted}")
        sheet.gap()
        sheet.rule(styled(("Model answer", f"bold {look.good}")))
        sheet.blocks([*question.revealed_prompt, *question.back])
        if question.explanation:
            sheet.gap()
            sheet.blocks([TextBlock(question.explanation)], margin=styled(("┃ ", look.rule)))
        sheet.in_view = range(top, len(sheet))

    def paint_dock(self, sheet: Sheet) -> None:
        if self._result.is_flip:
            more, less = map(self.quiz.keymap.label, ("exam_more", "exam_less"))
            sheet.note(f"Mark it yourself. {more} and {less} move by half a mark.", sheet.look.muted)
