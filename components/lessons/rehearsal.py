"""Trying a lesson's pages on the models: do the recipes open, and does what the text says happen?"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from netsec_core.errors import InputError, ParameterError
from netsec_core.figures.views import view_of
from netsec_core.models.base import Model
from netsec_core.runs.run import Run

from ..addresses import Address, read_address
from ..playback.pane import LIVE_EDGES, LIVE_NODES
from ..shelf import Shelf
from .checks import Fact, facts_in, holds
from .facts import Facts, facts_of
from .lesson import Check, LessonError, LessonPage, Setting

__all__ = ["Outcome", "outcomes", "vet"]

# No cookie gives this name. Like a student, it can open shared networks, but nobody's uploads.
_STAND_IN = "lessons"


class Outcome(NamedTuple):
    check: Check
    held: bool
    values: dict[Fact, Any]

    def __str__(self) -> str:
        found = ", ".join(
            f"{fact} is {'undefined' if value is None else format(value, '.4g' * isinstance(value, float))}"
            for fact, value in self.values.items()
        )
        return f"{ast.unparse(self.check.comparison)} ({found})"


@contextmanager
def _blamed_on(setting: Setting, culprit: str | None = None) -> Iterator[None]:
    """A fault goes to the line of `culprit`, or else of the value that it names."""
    try:
        yield
    except LessonError:
        raise
    except ParameterError as error:
        name = next((name for name in error.problems if name in setting.lines), next(iter(error.problems)))
        line = setting.lines.get(culprit or name, setting.line)
        raise LessonError(line, f"{name}: {error.problems[name]}") from None
    except InputError as error:
        raise LessonError(setting.lines.get("network", setting.line), str(error)) from None


def vet(setting: Setting, shelf: Shelf) -> None:
    """Raise a LessonError unless a student's page can show this. No step is taken."""
    with _blamed_on(setting):
        read_address(setting.amended(changes="").query, shelf, _STAND_IN)
    with _blamed_on(setting, "changes"):
        address = read_address(setting.query, shelf, _STAND_IN)
    with _blamed_on(setting):
        sizes = [recipe.size for recipe in address.recipes if recipe.size]
        if any(size.nodes > LIVE_NODES or size.edges > LIVE_EDGES for size in sizes):
            raise setting.mistake("nodes", "This is too large for the page to draw.")
        views = [view_of(Run(recipe), live=True, **address.view_options) for recipe in address.recipes]
        views[0].advance_to(0)
    if _last_step(setting, address) <= address.step:
        raise setting.mistake("until", f"It must come after step {address.step}, at which the page opens.")
    charts = [line.name for line in views[0].timelines] + [chart.name for chart in views[0].snapshots()]
    if setting.chart not in (None, *charts):
        raise setting.mistake("chart", f"Choose one of: {', '.join(charts)}.")


def _last_step(setting: Setting, address: Address) -> int:
    """As `lesson.js` works it out."""
    step, round_ = setting.until
    runs = [Run(recipe) for recipe in address.recipes]
    if step is not None:
        return max(run.reachable(step) for run in runs)
    if runs[0].model.last_step is None:
        raise setting.mistake("until", "This model has no rounds and no end. Give a step.")
    if round_ is None:
        return max(run.model.last_step or 0 for run in runs)
    stops = view_of(runs[0]).stops
    return stops[min(round_, len(stops)) - 1] if stops else 0


def outcomes(page: LessonPage, shelf: Shelf, seed: int | None = None) -> list[Outcome]:
    """Of a vetted page's checks, with its own seed or another."""
    setting = page.setting if seed is None else page.setting.amended(seed=str(seed))
    address = read_address(setting.query, shelf, _STAND_IN)
    recipes, last_step = address.recipes, _last_step(setting, address)

    @cache
    def model_at(side: int, step: int) -> Model[Any]:
        model = recipes[side].begin()
        recipes[side].advance(model, step)
        return model

    @cache
    def facts_at(side: int, step: int) -> Facts:
        return facts_of(model_at(side, step), model_at(side, address.step))

    def value(fact: Fact, line: int) -> Any:
        step = last_step if fact.step is None else fact.step
        if fact.side >= len(recipes):
            raise LessonError(line, f"{fact}: This page has no second run. Add one with vs=.")
        if step > last_step:
            raise LessonError(line, f"{fact}: The page stops at step {last_step}.")
        facts = facts_at(fact.side, step)
        if fact.name not in facts:
            raise LessonError(line, f"{fact}: Choose from {', '.join(facts)}.")
        return facts[fact.name]()

    found = [{fact: value(fact, check.line) for fact in facts_in(check)} for check in page.checks]
    return [
        Outcome(check, holds(check, values), values) for check, values in zip(page.checks, found, strict=True)
    ]
