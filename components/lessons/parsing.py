"""From a lesson's Markdown to a `Lesson`. Nothing is run here."""

import re
from collections.abc import Sequence
from urllib.parse import parse_qsl

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Block

from .checks import read_check
from .lesson import Lesson, LessonError, LessonPage, Setting, Until

__all__ = ["MAX_BYTES", "read_lesson"]

MAX_BYTES = 100_000

_FORMAT = 1
_MAX_CHOICES = 6
_MAX_PAGES = 50
_BOX = re.compile(r"\[([ xX]?)\]\s*")

# A picture would come from another server, which a classroom may not reach.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")


def read_lesson(content: bytes) -> Lesson:
    """Raises a LessonError at the first mistake."""
    blocks = Block(_MARKDOWN.parse(_decoded(content))).children
    if blocks and (stated := re.fullmatch(r"format: *(\S+)", _plain(blocks[0]))):
        if stated[1] != str(_FORMAT):
            raise LessonError(_line(blocks[0]), f"This version of netsec reads format {_FORMAT} only.")
        blocks = blocks[1:]
    if not blocks or blocks[0].tag != "h1" or not _plain(blocks[0]):
        raise LessonError(_line(blocks[0]) if blocks else 1, "Begin with a title, such as: # My lesson")
    for block in blocks[1:]:
        if block.tag == "h1":
            raise LessonError(_line(block), "A lesson has one title. Begin a page with ##.")
    starts = [index for index, block in enumerate(blocks) if block.tag == "h2"]
    summary = blocks[1 : min(starts, default=len(blocks))]
    for block in summary:
        if block.type != "paragraph":
            raise LessonError(_line(block), "This belongs on a page. Put a ## heading before it.")
    if not starts:
        raise LessonError(_line(blocks[-1]), "There is no page. Begin each with a heading: ## My page")
    if len(starts) > _MAX_PAGES:
        raise LessonError(_line(blocks[starts[_MAX_PAGES]]), f"A lesson can have {_MAX_PAGES} pages.")
    pages = [_page(blocks[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    return Lesson(_plain(blocks[0]), " ".join(map(_plain, summary)), pages)


def _decoded(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise LessonError(1, f"A lesson can take {MAX_BYTES // 1000} kB.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LessonError(line, "This is not UTF-8 text. Save the file as UTF-8.") from None


def _page(blocks: list[Block]) -> LessonPage:
    """A heading, text, a `run` block, a question, its choices, the answer, and perhaps `check` blocks."""
    heading, *blocks = blocks
    for block in blocks:
        if _kind(block) not in (None, "run", "check", "text"):
            raise LessonError(_line(block), "Name this block: ```run, ```check or ```text.")
        if _kind(block) and "```" in block.content:
            raise LessonError(_line(block), "Close this block with ``` on a line of its own.")
    checks = [read_check(*line) for block in blocks if _kind(block) == "check" for line in _lines(block)]
    runs = [block for block in blocks if _kind(block) == "run"]
    if len(runs) != 1:
        raise LessonError(_line(runs[1] if runs else heading), "A page needs exactly one ```run block.")
    setting = _setting(runs[0])

    prose = [block for block in blocks if _kind(block) in (None, "text")]
    lists = [index for index, block in enumerate(prose) if _has_boxes(block)]
    if len(lists) != 1:
        raise LessonError(
            _line(prose[lists[1]] if lists else heading),
            "A page needs one list of predictions, with lines like “- [ ] Wrong” and “- [x] Right”.",
        )
    (*text, question), offered, answer = (
        prose[: lists[0]] or [heading],
        prose[lists[0]],
        prose[lists[0] + 1 :],
    )
    if question.type != "paragraph" or _line(question) < setting.line:
        raise LessonError(_line(offered), "Put the question between the ```run block and this list.")
    choices, right = _choices(offered)
    return LessonPage(
        _plain(heading), _html(text), setting, _html(question.children), choices, right, _html(answer), checks
    )


def _has_boxes(block: Block) -> bool:
    return block.type.endswith("_list") and any(_BOX.match(_plain(item)) for item in block.children)


def _choices(offered: Block) -> tuple[list[str], int]:
    choices: list[str] = []
    ticked = []
    for item in offered.children:
        one_paragraph = [part.type for part in item.children] == ["paragraph"]
        text = _html(item.children[0].children) if one_paragraph else ""
        box = _BOX.match(text)
        if not box or not text[box.end() :]:
            raise LessonError(_line(item), "A prediction is [ ] or [x], and then a few words.")
        if box[1].strip():
            ticked.append(len(choices))
        choices.append(text[box.end() :])
    if not 2 <= len(choices) <= _MAX_CHOICES:
        raise LessonError(_line(offered), f"Offer 2 to {_MAX_CHOICES} predictions.")
    if len(ticked) != 1:
        place = offered.children[ticked[1]] if ticked else offered
        raise LessonError(_line(place), "Mark exactly one prediction as right, with [x].")
    return choices, ticked[0]


def _setting(block: Block) -> Setting:
    """A later value replaces an earlier one, so that a pasted address can be amended below it."""
    values, lines = {}, {}
    for line, text in _lines(block):
        try:
            pairs = parse_qsl(text.split("?", 1)[-1].strip("&"), keep_blank_values=True, strict_parsing=True)
        except ValueError:
            raise LessonError(line, "Write name=value, or paste an address from the Explore page.") from None
        for name, value in pairs:
            if not value.strip():
                raise LessonError(line, f"{name.strip()}: It has no value.")
            values[name.strip()], lines[name.strip()] = value.strip(), line
    until, chart = (
        _until(values.pop("until", ""), lines.get("until", _line(block))),
        values.pop("chart", None),
    )
    # Everybody in the room should see the same run.
    values.setdefault("seed", "1")
    values.pop("steps", None)
    return Setting(values, until, chart, _line(block), lines)


def _until(text: str, line: int) -> Until:
    if text == "end":
        return Until()
    if found := re.fullmatch(r"(round *)?([1-9][0-9]{0,11})", text):
        return Until(round=int(found[2])) if found[1] else Until(step=int(found[2]))
    raise LessonError(line, "Say how far to play: until=1000, until=round 1 or until=end.")


def _line(block: Block) -> int:
    return block.map[0] + 1 if block.map else 1


def _kind(block: Block) -> str | None:
    return block.info.strip().lower() if block.type == "fence" else None


def _lines(block: Block) -> list[tuple[int, str]]:
    """With their numbers, and without blank lines and comments."""
    numbered = enumerate((text.strip() for text in block.content.split("\n")), _line(block) + 1)
    return [(line, text) for line, text in numbered if text and not text.startswith("#")]


def _plain(block: Block) -> str:
    leaves = (node for node in block.walk() if node.type in ("text", "code_inline", "softbreak", "hardbreak"))
    return "".join(" " if node.type.endswith("break") else node.content for node in leaves)


def _html(blocks: Sequence[Block]) -> str:
    tokens = [token for block in blocks for token in block.to_tokens()]
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
