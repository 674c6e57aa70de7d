"""The pages. A module here that defines `PAGE` is one, and appears in the header.

`layout(site, query)` runs in a callback, on every visit, so it may ask for `current_visitor()`;
`query` is the address's own, without the question mark. `register(app, site)` runs once, at the
start: keep imports of pandas, matplotlib and the like inside functions, or every start pays for them.

Ids begin with the page's name. Links between pages are plain `html.A(href=site.path(...))`. Wrap an
ordinary page in `html.Div(className="essay")`, and see `assets/site.css` for the colours and shared
classes. A `dcc.Graph` in the style of `figures.style` follows the dark theme by itself.
"""

from collections.abc import Callable
from typing import NamedTuple

from dash import Dash
from dash.development.base_component import Component

from ..site import Site

__all__ = ["Page"]


class Page(NamedTuple):
    path: str  # with no slash, such as "papers"
    title: str
    order: int  # in the header: Explore 0, Lessons 10, Experiments 20, Fit 30, Papers 40
    layout: Callable[[Site, str], Component]
    register: Callable[[Dash, Site], None]
