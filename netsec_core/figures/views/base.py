"""What the page, the files and the animations see of a run, whatever its model."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, cast

import orjson

from ...errors import ParameterError
from ...models.base import Model, NetworkModel, Sample, Table
from ...runs.run import Run
from ..chart import Chart
from ..scene import Beat, Colouring, Scene, by_attribute, largest_groups
from ..timelines import History, Row, Timeline

__all__ = ["ATTRIBUTE", "GRONLUND_HOLME", "WORDS", "About", "Paper", "Preset", "View"]

ATTRIBUTE = "by:"
"""`colour` is this and a name, to colour the nodes by an attribute."""

WORDS = {
    "nodes": {"node": "node", "nodes": "nodes", "group": "group", "links": "links"},
    "companies": {"node": "company", "nodes": "companies", "group": "niche", "links": "shared markets"},
}
"""Ways of reading a network. The second is Grönlund and Holme's economic one."""


class Preset(NamedTuple):
    title: str
    address: str  # its query, without the model


class Paper(NamedTuple):
    citation: str
    link: str


GRONLUND_HOLME = Paper(
    "A. Grönlund and P. Holme, “The networked seceder model: Group formation in social and economic "
    "systems”, arXiv cond-mat/0312010.",
    "https://arxiv.org/abs/cond-mat/0312010",
)


class About(NamedTuple):
    rule: list[str]
    notice: list[str]
    things_to_try: list[str]
    paper: Paper


class View[M: Model[Any]](ABC):
    """Advance the run through its view, or pass each of its samples to `record`."""

    about: ClassVar[About]
    presets: ClassVar[list[Preset]]  # the first is what a newcomer sees
    own_colours: ClassVar[Mapping[str, str]] = {}  # the titles of the ways to colour it, the default first
    event_name: ClassVar[str]  # what `advance_to_event` looks for

    def __init__(self, run: Run, colour: str | None = None, words: str = "nodes", live: bool = False) -> None:
        """`colour` is a key of `colour_choices`. A live view keeps only what a screen can show."""
        self.run, self.model, self.live = run, cast(M, run.model), live
        self.colour = next(iter(self.own_colours), "") if colour is None else colour
        if colour is not None and colour not in self.colour_choices:
            raise ParameterError({"colour": f"Choose one of: {', '.join(self.colour_choices) or 'none'}."})
        if words not in WORDS:
            raise ParameterError({"words": f"Choose one of: {', '.join(WORDS)}."})
        self.words = WORDS[words]
        self.history = History(320 if live else 2000)
        self.samples: list[Sample] = []  # all of them, unless live
        self.event: Beat | None = None  # the latest notable thing
        self.event_step = -1

    @cached_property
    def colour_choices(self) -> dict[str, str]:
        names = self.model.start.attributes if isinstance(self.model, NetworkModel) else ()
        return {**self.own_colours, **{ATTRIBUTE + name: name for name in names}}

    @cached_property
    def attribute_colouring(self) -> Colouring | None:
        if not (self.colour.startswith(ATTRIBUTE) and isinstance(self.model, NetworkModel)):
            return None
        name = self.colour.removeprefix(ATTRIBUTE)
        return by_attribute(name, self.model.start.attributes[name])

    def advance_to(self, step: int) -> None:
        for sample in self.run.advance_to(step):
            self.record(sample)

    def advance_to_event(self, limit: int) -> bool:
        """Go on until something notable happens, but not past a step. Says whether it did."""
        start = self.run.step
        for sample in self.run.advance_to(limit):
            self.record(sample)
            if self.event_step > start:
                break
        return self.event_step > start

    def record(self, sample: Sample) -> None:
        """Take note of a sample while the model stands at it."""
        if not self.live:
            self.samples.append(sample)
        self.history.add(self._row(sample))

    def checkpoint(self) -> bytes:
        """The run's checkpoint and the history, for a live view with the same options."""
        history = zlib.compress(orjson.dumps(vars(self.history), option=orjson.OPT_SERIALIZE_NUMPY), 1)
        return history + self.run.checkpoint()

    def restore(self, checkpoint: bytes) -> None:
        unpacker = zlib.decompressobj()
        history = orjson.loads(unpacker.decompress(checkpoint))
        self.run.restore(unpacker.unused_data)
        vars(self.history).update(history)

    @property
    def changes(self) -> list[tuple[int, str]]:
        """The step of each change in mid-run, and what it was."""
        texts: dict[int, list[str]] = {}
        for step, name, value in self.run.recipe.changes:
            texts.setdefault(step, []).append(f"{name} {value:{'g' if isinstance(value, float) else ''}}")
        return [(step, ", ".join(parts)) for step, parts in texts.items()]

    def charts(self) -> list[Chart]:
        """The run so far, and then the present step."""
        changes = [change for change in self.changes if change[0] < self.run.step]
        over_time = [
            Chart(
                timeline.name,
                timeline.title,
                timeline.explanation,
                timeline.figure(self.history, changes),
                self._table(timeline),
                timeline.symbol,
            )
            for timeline in self.timelines
        ]
        return over_time + self.snapshots()

    def _table(self, timeline: Timeline) -> Table:
        columns = "step", *(trace["meta"] for trace in timeline.traces)
        return {column: [sample[column] for sample in self.samples] for column in columns}

    def _held(self, sample: Sample, *columns: str) -> Row:
        """The latest value of columns that only some samples have."""
        latest = self.history.latest
        return {name: latest.get(name) if sample[name] is None else sample[name] for name in columns}

    @property
    @abstractmethod
    def timelines(self) -> list[Timeline]: ...

    @abstractmethod
    def _row(self, sample: Sample) -> Row:
        """A value for each trace of the timelines. Lists are needed only if `history.keeps_next`."""

    @abstractmethod
    def snapshots(self) -> list[Chart]:
        """Charts of the present step."""

    def scene(self) -> Scene | None:
        """The network now, in the groups of the latest sample; None if the model has no network."""
        scene, colouring = self._scene(), self.attribute_colouring
        if scene is None or colouring is None:
            return scene
        return replace(scene, colours=colouring.colours, palette=colouring.palette)

    def _scene(self) -> Scene | None:
        """Coloured by group."""
        return None

    def legend(self) -> list[tuple[str, int]]:
        """What the scene's colours stand for: a label, which may be users' text, and a colour."""
        if self.attribute_colouring:
            return self.attribute_colouring.legend
        scene = self._scene()
        if scene is None:
            return []
        largest = largest_groups(scene)
        names = self._group_names(scene, [member for member, _ in largest])
        return [
            (f"{name} ({size:,})", int(scene.colours[member]))
            for name, (member, size) in zip(names, largest, strict=True)
        ]

    @property
    def group_word(self) -> str:
        return self.words["group"]

    def _group_names(self, scene: Scene, members: list[int]) -> list[str]:
        return [f"{self.group_word} {group}" for group in scene.groups[members].tolist()]

    @abstractmethod
    def summary(self) -> Beat:
        """How things stand, for a viewer who cannot follow single steps."""

    @abstractmethod
    def story(self) -> list[Beat]:
        """The latest step, in order. The last beat tells it all, and the others lead up to it."""

    @property
    def speed(self) -> float:
        """In steps a second, unless the user says otherwise."""
        return 60

    @property
    def stops(self) -> list[int]:
        """The steps at which rounds end, if the model has rounds."""
        return []

    @property
    def caveat(self) -> str | None:
        """What the user should know before trusting this run."""
        return None
