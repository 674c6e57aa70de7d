"""The Explore page's dialogs. A module here that defines `DIALOG` is one, and gets a button.

The button is `<name>-open`, and the modal around `layout(site)` is `<name>-dialog`, whose `opened`
a callback may set. `register` runs once, at the start: keep heavy imports inside functions.

Opening a dialog pauses the run and fills the store `ON_SCREEN` with

    {"address": <query, with the step>, "positions": [[x, y], ...] or None}

Both come from the browser: read the former with `address_on_screen`, and check the latter.
Positions are in the units of `Layout`, with y downwards; side by side, they are the left run's.

To show another run, write to the store `OPEN_RUN` (with `dash.set_props`, or `allow_duplicate`) either
`{"address": <query>}`, or `{"edit": {"network": <key on the shelf>}}` to keep the model on screen.
A JavaScript file directly in `assets/` is loaded on every page, as a classic script.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from dash import Dash
from dash.development.base_component import Component

from ..addresses import Address, read_address
from ..site import Site
from ..visitors import current_visitor

__all__ = ["ON_SCREEN", "OPEN_RUN", "Dialog", "address_on_screen"]

ON_SCREEN = "on-screen"
OPEN_RUN = "open-run"


class Dialog(NamedTuple):
    name: str
    button: str  # a word or two
    title: str
    order: int  # of the buttons: Open 10, Compare 20, Export 30, Share 40, About 50
    layout: Callable[[Site], Component]
    register: Callable[[Dash, Site], None]
    width: int = 640


def address_on_screen(site: Site, on_screen: Any) -> Address:
    """From the data of `ON_SCREEN`. Raises an InputError."""
    query = on_screen.get("address") if isinstance(on_screen, dict) else None
    return read_address(query, site.shelf, current_visitor())
