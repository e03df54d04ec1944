"""A field of HTML as our Markdown, which shows what a browser showed. Cloze marks pass through whole."""

import re
from html import unescape
from urllib.parse import unquote

from quizapp.interchange import plain_text
from quizapp.interchange.html_maths import MATHS, maths_markdown, script_markdown
from quizapp.interchange.html_tree import BLOCKS, UNSEEN, Element, sort_table, tree_of

_MARKUP = re.compile(r"\\[([]|\[(?:sound:|\$|latex)", re.IGNORECASE)
# Lines of words, some of them bold: most fields with any markup, and they need no tree.
_WORD = r"[^\W_][\w'’,.;:?!()/%-]*+"
_BOLD = r"<b>[^\W_]++(?: [^\W_]++)*+</b>[,.;:?!]?"
_SIMPLE = re.compile(rf"(?:{_WORD}|{_BOLD})(?:(?: |<br>)(?:{_WORD}|{_BOLD}))*+")
_SOUND = re.compile(r"\[sound:([^]\n]{1,500})\]")
_SPACES = re.compile(r"[ \t\r\n\f]+")
_REPEATED = re.compile(r" (?= )|\n(?=\n\n)")
# Unicode sets these aside for a program's own use. They mark the edge of a block, the place of something that
# is Markdown already, and each end of emphasis.
_EDGE, _KEPT, _OPEN, _CLOSE = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_OUR_MARKS = re.compile("[\ufdd0-\ufdd3]")
_KEPT_PLACE = re.compile(rf"{_KEPT}(\d+){_KEPT}")
_EMPHASIS = re.compile(rf"{_OPEN}([123])([^{_CLOSE}]*){_CLOSE}")
_SEAM = re.compile(rf"{_CLOSE}{_OPEN}[123]")
_EDGES = re.compile(rf"{_EDGE}[{_EDGE} ]*")
_IDLE_EDGE = re.compile(rf"\n ?{_EDGE}")
_WORDS_OF_A_LINE = re.compile(rf"[^\s{_EDGE}](?:[^\n{_EDGE}]*[^\s{_EDGE}])?")

_STARS = {"b": 2, "strong": 2, "i": 1, "em": 1, "u": 1, "mark": 2, **{f"h{n}": 2 for n in range(1, 7)}}
_HIDDEN_STYLE = re.compile(r"display:\s*none")
_BOLD_STYLE = re.compile(r"font-weight:\s*(?:bold|[6-9]00)")


def markdown_of(html: str) -> str:
    if "<" not in html and not (("[" in html or "\\" in html) and _MARKUP.search(html)):
        return plain_text.shown_as_is(_collapsed(unescape(html)).replace("\xa0", " ").strip())
    if _SIMPLE.fullmatch(html):
        return html.replace("<br>", "\n").replace("<b>", "**").replace("</b>", "**")
    return _Converter().convert(html)


def _collapsed(text: str) -> str:
    return _SPACES.sub(" ", text) if "  " in text or not text.isprintable() else text


def media_markdown(name: str, label: str = "") -> str:
    """An image or a sound. `urllib.parse.unquote` gives its name back."""
    address = re.sub(r'[%()<>"\n]|^ | $', lambda found: f"%{ord(found[0]):02X}", name)
    return f"![{' '.join(re.sub(r'[][]', ' ', label).split())[:200]}]({address})"


class _Converter:
    def __init__(self) -> None:
        self._kept: list[str] = []

    def convert(self, html: str) -> str:
        html = html if html.isascii() else _OUR_MARKS.sub("", html)
        if "[sound:" in html:
            html = _SOUND.sub(lambda found: self._keep(media_markdown(unescape(found[1]))), html)
        if "\\" in html or "[" in html:
            html = MATHS.sub(
                lambda found: self._keep(maths_markdown(found)) if found.lastgroup else found[0], html
            )
        if html.count("<") == html.count("<br>"):
            return self._finished("\n".join([_collapsed(unescape(line)) for line in html.split("<br>")]))
        return self._finished(self._inside(tree_of(html), 0))

    def _keep(self, markdown: str) -> str:
        self._kept.append(markdown)
        return f"{_KEPT}{len(self._kept) - 1}{_KEPT}"

    def _restored(self, text: str) -> str:
        return _KEPT_PLACE.sub(lambda found: self._kept[int(found[1])], text) if self._kept else text

    def _finished(self, text: str) -> str:
        lines = [line.lstrip(" ").rstrip() for line in _with_breaks(text).split("\n")]
        text = "\n".join(lines)
        if "  " in text or "\n\n\n" in text:
            text = _REPEATED.sub("", text)
        text = text.replace("\xa0", " ").strip()
        # A lone star or dollar is harmless, until it can pair with one of ours.
        if _OPEN not in text and _KEPT not in text:
            return plain_text.shown_as_is(text)
        text = plain_text.escaped(text)
        if _OPEN in text:
            text = _EMPHASIS.sub(_starred, _SEAM.sub("", text))
        return self._restored(plain_text.without_blocks(text)).rstrip()

    def _inside(self, element: Element, stars: int) -> str:
        children = element.children
        return "".join(
            [_collapsed(each) if isinstance(each, str) else self._element(each, stars) for each in children]
        )

    def _element(self, element: Element, stars: int) -> str:
        tag, attributes = element.tag, element.attributes
        if tag == "div" and not attributes:
            return f"{_EDGE}{self._inside(element, stars)}{_EDGE}"  # As Anki's editor wraps every line.
        style = attributes.get("style") or ""
        if tag in UNSEEN or (style and _HIDDEN_STYLE.search(style)):
            return ""
        if tag in ("br", "hr"):
            return "\n" if tag == "br" else f"{_EDGE}\n"
        if tag in ("img", "audio", "video", "source") and (source := attributes.get("src")):
            return self._keep(media_markdown(unquote(source), attributes.get("alt") or ""))
        if tag in ("pre", "code", "kbd", "tt"):
            return self._code(element)
        if tag in ("ul", "ol", "table", "blockquote"):
            lines = self._table(element) if tag == "table" else self._marked_lines(element)
            return f"{_EDGE}{self._keep(lines)}{_EDGE}" if lines else ""
        own = _STARS.get(tag, 0) or (2 if _BOLD_STYLE.search(style) else int("italic" in style))
        # Emphasis inside emphasis is not told apart.
        text = self._inside(element, stars or own)
        if own and not stars:
            text = _WORDS_OF_A_LINE.sub(lambda line: self._emphasised(line[0], own), text)
        if tag in BLOCKS or tag in ("li", "tr"):
            return f"{_EDGE}{text}{_EDGE}" + ("\n" if tag == "p" else "")
        return self._decorated(element, text) if text.strip() else text

    def _emphasised(self, words: str, stars: int) -> str:
        is_block = _KEPT_PLACE.fullmatch(words) or words.count("{{") != words.count("}}")
        return words if is_block else f"{_OPEN}{stars}{words}{_CLOSE}"

    def _decorated(self, element: Element, text: str) -> str:
        match element.tag:
            case "sup" | "sub":
                bare = _EMPHASIS.sub(r"\2", text).strip()
                script = script_markdown("^" if element.tag == "sup" else "_", bare)
                return (self._keep(script) if script.startswith("\\") else script) + " " * text.endswith(" ")
            case "rt":
                return f"({text})"
            case "s" | "del" | "strike":
                return f"~~{text}~~"
            case "a":
                address = element.attributes.get("href") or ""
                if re.match(r"https?://|mailto:", address) and address != text.strip():
                    return f"{text} ({address})"
        return text

    def _code(self, element: Element) -> str:
        code = self._restored(_with_breaks(_verbatim(element))).replace("\xa0", " ").replace("\r", "")
        code = code.strip("\n").rstrip()
        if not code:
            return ""
        ticks = "`" * (1 + max(map(len, re.findall("`+", code)), default=0))
        if element.tag != "pre" and "\n" not in code:
            padding = " " * (len(ticks) > 1)
            return self._keep(f"{ticks}{padding}{code}{padding}{ticks}")
        classes = " ".join(each.attributes.get("class") or "" for each in (element, *element.below("code")))
        language = re.search(r"lang(?:uage)?-([\w+#]+)", classes)
        fence = max("```", ticks)
        return _EDGE + self._keep(f"{fence}{language[1] if language else ''}\n{code}\n{fence}") + _EDGE

    def _marked_lines(self, element: Element) -> str:
        """A list or a quotation."""
        if element.tag == "blockquote":
            return re.sub(r"(?m)^(?=.)", "> ", self._finished(self._inside(element, 0)))
        start = element.attributes.get("start") or ""
        number, lines = int(start) if re.fullmatch("[0-9]{1,6}", start) else 1, []
        for child in element.children:
            text = self._finished(_collapsed(child) if isinstance(child, str) else self._element(child, 0))
            if isinstance(child, Element) and child.tag == "li" and text:
                marker = f"{number}. " if element.tag == "ol" else "- "
                lines.append(marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), text))
                number += 1
            elif text:
                lines.append(re.sub(r"(?m)^(?=.)", "   " if lines else "", text))
        return "\n".join(lines)

    def _table(self, element: Element) -> str:
        """As in a browser, what lies in no cell comes above, and cells in no row make one."""
        found: list[list[Element]] = [[]]
        strays = Element("", {})
        sort_table(element, found, strays.children)
        above = self._finished(self._inside(strays, 0))
        rows = [[self._finished(self._inside(cell, 0)) for cell in row] for row in found if row]
        width = max(map(len, rows), default=0)
        # Such a table is only there to lay out the page.
        if width < 2 or len(rows) < 2:
            return "\n".join(text for row in ([above], *rows) for text in row if text)
        cells = [[re.sub(r"(?<!\S)\|(?!\S)", r"\\|", " ".join(cell.split())) for cell in row] for row in rows]
        cells.insert(1, ["---"] * width)
        lines = "".join(f"| {' | '.join(row + [''] * (width - len(row)))} |\n" for row in cells)
        return f"{above}\n\n{lines}" if above else lines


def _verbatim(element: Element) -> str:
    text = "".join(each if isinstance(each, str) else _verbatim(each) for each in element.children)
    return "\n" if element.tag == "br" else f"{_EDGE}{text}{_EDGE}" if element.tag in BLOCKS else text


def _with_breaks(text: str) -> str:
    """The edge of a block starts a line, unless one has just been started."""
    if _EDGE not in text:
        return text
    return _IDLE_EDGE.sub("\n", "\n" + _EDGES.sub(_EDGE, text))[1:].replace(_EDGE, "\n")


def _starred(found: re.Match[str]) -> str:
    """Emphasis is dropped where its stars would show, as inside a word."""
    stars, words = "*" * int(found[1]), found[2]
    before, after = (
        found.string[found.start() - 1 : found.start()],
        found.string[found.end() : found.end() + 1],
    )
    opens = before in " \n(" and (words[0].isalnum() or words[0] in "(\"'“‘{")
    closes = after in " \n.,;:?!)" and (words[-1].isalnum() or words[-1] in ".,;:?!)\"'”’%}")
    # Those are sure to be read as emphasis, and the parser is slow to ask.
    if not (opens and closes):
        before, after = before.strip("\n"), after.strip("\n")
        if plain_text.shown(f"x {before}{stars}{words}{stars}{after}") != plain_text.shown(
            f"x {before}{words}{after}"
        ):
            return words
    return f"{stars}{words}{stars}"
