"""What a lesson consists of, and where in its file each part stands."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, urlencode

from netsec_core.errors import InputError

__all__ = ["Check", "Lesson", "LessonError", "LessonPage", "Setting", "Until"]


class LessonError(InputError):
    """A mistake in a lesson's file. Lines count from 1."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")
        self.line = line


class Until(NamedTuple):
    """Where the model has answered: at a step, at the end of a round or, with neither, at rest."""

    step: int | None = None
    round: int | None = None


@dataclass(frozen=True)
class Setting:
    """A `run` block."""

    values: Mapping[str, str]  # of the Explore page's address
    until: Until
    chart: str | None
    line: int
    lines: Mapping[str, int]  # of each name

    @property
    def query(self) -> str:
        return urlencode(self.values, safe=":,")

    @property
    def network(self) -> str | None:
        """The given network that it all starts from, if any."""
        values = self.values
        while "from" in values:
            values = dict(parse_qsl(values["from"]))
        return values.get("network")

    def amended(self, **values: str) -> Self:
        return replace(self, values={**self.values, **values})

    def mistake(self, name: str, problem: str) -> LessonError:
        return LessonError(self.lines.get(name, self.line), f"{name}: {problem}")


class Check(NamedTuple):
    """A line of a `check` block."""

    line: int
    comparison: ast.Compare


@dataclass(frozen=True)
class LessonPage:
    """The title is plain text; the other texts are HTML, in which the author's own markup is escaped."""

    title: str
    text: str
    setting: Setting
    question: str
    choices: list[str]
    right: int
    answer: str
    checks: list[Check]


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str  # plain text
    pages: list[LessonPage]
