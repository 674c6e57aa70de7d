"""The sheet on which a run is drawn with matplotlib, for a file or for the frames of an animation."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..graph.arrays import Floats
from .views import View

__all__ = ["INK", "POINTS", "Picture"]

INK = "#22262C"

_DPI = 96  # as in CSS, so that an SVG is as large as a PNG of the same size
POINTS = 72 / _DPI
"""In a pixel."""

_STYLE = {
    "text.parse_math": False,  # a name such as $x$ is no formula
    "text.color": INK,
    "svg.fonttype": "none",  # text can be edited
    "svg.hashsalt": "netsec",  # the same picture gives the same file
    "pdf.fonttype": 42,  # journals refuse Type 3
}
_NO_DATE: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


class Picture(ABC):
    """Sizes are in pixels. Text and marks grow with the sheet, so its size sets only the sharpness."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.em = min((width * height) ** 0.5 / 52, width / 32, height / 22)  # the size of text
        with _own_style():
            self.figure = Figure((width / _DPI, height / _DPI), _DPI)
        self._canvas = FigureCanvasAgg(self.figure)

    def show(self, view: View[Any], positions: Floats | None) -> None:
        """Draw the view as it stands, in place of what was there. y points down, as on a screen."""
        with _own_style():
            self._draw(view, positions)

    @abstractmethod
    def _draw(self, view: View[Any], positions: Floats | None) -> None: ...

    def save(self, path: Path) -> None:
        """As SVG, PDF or PNG, by the name's ending."""
        kind = path.suffix[1:].lower()
        with _own_style():
            self.figure.savefig(
                path, format=kind, dpi=_DPI if kind == "png" else 2 * _DPI, metadata=_NO_DATE.get(kind)
            )

    def image(self) -> Image.Image:
        with _own_style():
            self._canvas.draw()  # type: ignore[no-untyped-call]
        pixels = self._canvas.buffer_rgba()  # type: ignore[no-untyped-call]
        return Image.frombytes("RGB", pixels.shape[1::-1], pixels, "raw", "RGBX")


@contextmanager
def _own_style() -> Iterator[None]:
    """The user's matplotlib settings neither change the picture nor are changed by it."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the box in its place says so
        yield
