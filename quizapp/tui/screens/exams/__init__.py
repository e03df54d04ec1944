"""The screens of practice exams: the papers, the forms that make and print them, a sitting, its results."""

from quizapp.tui.screens.exams.cover import CoverScreen
from quizapp.tui.screens.exams.papers import ExamsScreen

__all__ = ["CoverScreen", "ExamsScreen"]
