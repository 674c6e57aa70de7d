"""A recipe in motion: its model, sampled at the steps that the recipe sets."""

import io
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..models.base import Sample
from .recipe import Recipe

__all__ = ["Run"]


class Run:
    """
    >>> run = Run(Recipe.parse("seceder", {"nodes": 100}, seed=1, every=10, steps=25))
    >>> [sample["step"] for sample in run.replay()]
    [0, 10, 20, 25]
    """

    def __init__(self, recipe: Recipe) -> None:
        self.model = model = recipe.begin()
        self.every = recipe.every or model.default_every
        self.steps = self.reachable(model.default_steps if recipe.steps is None else recipe.steps)
        self.recipe = replace(recipe, every=self.every, steps=self.steps)
        self._sampled = -1

    @property
    def step(self) -> int:
        return self.model.step

    def reachable(self, step: int) -> int:
        """That step, or the one at which the model comes to rest before it."""
        return step if self.model.last_step is None else min(step, self.model.last_step)

    def advance_to(self, step: int) -> Iterator[Sample]:
        """Go on to a step, and yield each sample that falls due while the model stands at it."""
        step = self.reachable(step)
        if self._sampled < 0:
            yield self._sample()
        while self.step < step:
            due = self.model.next_sample(self.every)
            self.recipe.advance(self.model, min(due, step))
            if self.step == due:
                yield self._sample()

    def close(self) -> Iterator[Sample]:
        """End the run here, with a last sample unless this step has one.

        Going on afterwards would compare the next sample with this one, and so change overlaps.
        """
        if self._sampled != self.step:
            yield self._sample()

    def replay(self) -> Iterator[Sample]:
        """Every sample from here to the recipe's last step, which is always included."""
        yield from self.advance_to(self.steps)
        yield from self.close()

    def _sample(self) -> Sample:
        self._sampled = self.step
        return self.model.sample()

    def checkpoint(self) -> bytes:
        """All that `restore` needs. Draws are a function of the step, so there is no generator in it."""
        stream = io.BytesIO()
        np.savez(stream, allow_pickle=False, progress=[self.step, self._sampled], **self.model.state())
        return stream.getvalue()

    def restore(self, checkpoint: bytes) -> None:
        """Go to a checkpoint of any run whose recipe is the same as far as its step."""
        with np.load(io.BytesIO(checkpoint), allow_pickle=False) as stored:
            state = dict(stored)
        step, self._sampled = state.pop("progress").tolist()
        self.model.restore(step, state)
