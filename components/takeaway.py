"""A run as one HTML file that plays offline, with the dashboard's own player."""

import base64
import gzip
import html
import json
import math
import re
from collections.abc import Callable, Sequence
from importlib.resources import files
from string import Template

from netsec_core.figures.views import view_class
from netsec_core.models.catalogue import MODELS

from .addresses import Address, value_text
from .playback.reel import Frame, Reel, encode

__all__ = ["takeaway_html"]

_FRAMES = 400


def takeaway_html(
    address: Address, bookmarks: Sequence[int] = (), *, progress: Callable[[int, int], None] = lambda *_: None
) -> str:
    """From step 0 to the address's step or, if that is 0, for the model's usual length."""
    recipe, assets = address.recipe, files("netsec_dashboard.assets")
    frames = _record(address, bookmarks, progress)
    # A module in a data: address cannot import by a relative name.
    modules = {
        f"player/{module.name}": _data_address(
            re.sub(r'from "\./', 'from "player/', module.read_text("utf-8"))
        )
        for module in (assets / "player").iterdir()
        if module.name.endswith(".js")
    }
    settings = {**recipe.parameters, "seed": recipe.seed}
    return Template((assets / "player" / "takeaway.html").read_text("utf-8")).substitute(
        title=html.escape(MODELS[recipe.model].title),
        settings=html.escape(", ".join(f"{name} = {value_text(value)}" for name, value in settings.items())),
        citation=html.escape(view_class(recipe.model).about.paper.citation),
        styles="".join((assets / f"{name}.css").read_text("utf-8") for name in ("site", "icons", "stage")),
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8"),
        imports=json.dumps({"imports": modules}),
        bookmarks=",".join(map(str, bookmarks)),
        # In Base64, no name can end the element that holds it.
        frames=base64.b64encode(gzip.compress(encode(frames), 6, mtime=0)).decode(),
    )


def _data_address(source: str) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(source.encode()).decode()}"


def _record(address: Address, bookmarks: Sequence[int], progress: Callable[[int, int], None]) -> list[Frame]:
    reel = Reel(address)
    reel.advance(0)
    frames = [reel.key_frame(settle=True)]
    heading = frames[0]["heading"]
    end = reel.last_step = min(address.step or heading["length"], reel.last_step)
    stride = max(1, math.ceil(end / _FRAMES))
    heading |= {"address": "", "lastStep": end}
    stops = heading["stops"] if len(heading["stops"]) <= _FRAMES else []
    for step in sorted({*range(0, end, stride), *stops, *bookmarks, end}):
        if 0 < step <= end:
            reel.advance(step)
            frames.append(reel.full_frame())
            progress(step, end)
    return frames
