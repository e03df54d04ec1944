"""What forms share: a row's label, and the example in an empty box."""

from rich.text import Text

from quizapp.tui.page.sheet import Sheet, fitted, styled


def label_of(sheet: Sheet, label: str, has_focus: bool, width: int) -> Text:
    pointer = ("▸ " if has_focus else "  ", sheet.look.accent)
    return fitted(styled(pointer, (label, "bold" if has_focus else sheet.look.muted)), width)


def example_text(sheet: Sheet, example: str) -> Text:
    """What an empty box shows."""
    return styled((example, f"italic {sheet.look.muted}"))
