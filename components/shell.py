"""What surrounds every page: the theme, the header, and the choice of page by address."""

from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, State, dcc, html
from dash.development.base_component import Component

from netsec_core.figures.style import FONT

from .discovery import defined_in
from .pages import Page
from .site import Site

__all__ = ["add_pages"]

_THEME = {"fontFamily": FONT, "primaryColor": "blue", "primaryShade": 8, "defaultRadius": 6}


def add_pages(app: Dash, site: Site) -> None:
    pages: list[Page] = defined_in("pages", "PAGE")
    app.layout = dmc.MantineProvider(
        [dcc.Location(id="location"), html.Div(id="page")], theme=_THEME, defaultColorScheme="auto"
    )

    @app.callback(
        Output("page", "children"),
        Input("page", "id"),
        State("location", "pathname"),
        State("location", "search"),
    )
    def show_page(_: str, path: str | None, query: str | None) -> list[Component]:
        name = f"{(path or '').rstrip('/')}/".removeprefix(site.prefix).rstrip("/")
        page = next((page for page in pages if page.path == name), None)
        body = page.layout(site, (query or "").removeprefix("?")) if page else _not_found(site)
        title = f"{page.title} · netsec" if page else "netsec"
        return [html.Title(title), _header(site, pages, page), html.Main(body)]

    for page in pages:
        page.register(app, site)


def _header(site: Site, pages: list[Page], present: Page | None) -> html.Header:
    def link(page: Page) -> html.A:
        current: dict[str, Any] = {"aria-current": "page"} if page is present else {}
        return html.A(page.title, href=site.path(page.path), **current)

    moon: dict[str, Any] = {"data-icon": "theme"}
    toggle = dmc.ColorSchemeToggle(
        lightIcon=html.I(**moon), darkIcon=html.I(**moon), color="gray", **{"aria-label": "Light or dark"}
    )
    return html.Header(
        [
            html.A("netsec", href=site.path(), className="brand"),
            html.Span("How groups form, and how they fall apart", className="motto"),
            html.Nav([link(page) for page in pages]),
            toggle,
        ],
        className="site-header",
    )


def _not_found(site: Site) -> html.Div:
    return html.Div(
        [html.H1("There is no such page"), html.A("Explore a model", href=site.path())], className="essay"
    )
