"""The maths in a field of HTML: MathJax's brackets, Anki's LaTeX tags, and raised or lowered text."""

import re
from html import unescape

# Tags and code come first, since maths is not looked for inside them.
MATHS = re.compile(
    r"""<(pre|code|script|style)\b.{0,20000}?</\1> | </?[a-z][^<>]*>
    | \\\( (?P<inline>.{1,4000}?) \\\) | \[\$\] (?P<tagged_inline>.{1,4000}?) \[/\$\]
    | \\\[ (?P<display>.{1,4000}?) \\\] | \[\$\$\] (?P<tagged_display>.{1,4000}?) \[/\$\$\]
    | \[latex\] (?P<latex>.{1,4000}?) \[/latex\]""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_BREAK = re.compile(r"<(?:br|/?div|/?p)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:span|font|[biu]|em|strong)(?:\s+\w+=[^<>]*)?>", re.IGNORECASE)
_HAS_FENCES = re.compile(r"(?<!\\)\$|(?<!\\)\\[([]")
_SCRIPTS = {
    "^": dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True)),
    "_": dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True)),
}


def maths_markdown(found: re.Match[str]) -> str:
    """For a match of `MATHS` with a named group."""
    name = found.lastgroup or ""
    html = found[name]
    latex = " ".join(unescape(_TAG.sub("", _BREAK.sub(" ", html)) if "<" in html else html).split())
    if not latex or (name == "latex" and (_HAS_FENCES.search(latex) or not re.search(r"[\\^_]", latex))):
        return latex
    following = _TAG.sub("", found.string[found.end() : found.end() + 60])[:1]
    # Dollars are the tidier fence, but these would pass for prices or shell variables.
    dollars_mislead = "$" in latex or "`" in latex or following.isdigit() or following in ("\\", "[")
    if name.endswith("inline"):
        is_safe = not dollars_mislead and not (latex[-1] in "-/:,=(." and following.strip())
        return f"${latex}$" if is_safe else rf"\({latex}\)"
    return rf"\[{latex}\]" if dollars_mislead else f"$${latex}$$"


def script_markdown(sign: str, text: str) -> str:
    """Raised (`^`) or lowered (`_`) text."""
    letters = _SCRIPTS[sign]
    if all(character in letters for character in text):
        return "".join(letters[character] for character in text)
    if re.fullmatch(r"[A-Za-z0-9+=(), -]+", text):
        return rf"\({sign}{{{text}}}\)"
    return f"{sign}({text})"
