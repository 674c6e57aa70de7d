"""The Papers page's layout, and the changes that keep it up to date."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from dash import dcc, html
from dash.development.base_component import Component

from netsec_core.experiments.papers.catalogue import FIGURES, INTRODUCTION, PAPERS, TITLE
from netsec_core.experiments.papers.estimates import unbroken
from netsec_core.experiments.papers.gallery import kept_figures
from netsec_core.experiments.papers.parts import Figure
from netsec_core.experiments.papers.series import QUICK, SEED
from netsec_core.experiments.papers.verdicts import METHOD

from ..site import Site
from . import essay
from .work import EVERYTHING, Status, lacks_blogs, statuses

__all__ = ["changes", "layout", "live_query"]

Props = dict[str, Any]


def _id(part: str, figure: str) -> dict[str, str]:
    return {"type": f"papers-{part}", "figure": figure}


def _figure_props(site: Site, name: str, status: Status, kept: essay.Kept) -> dict[str, Props]:
    """Of each part of a figure's section that can change."""
    download = lacks_blogs(site, name)
    is_kept = status.state == "kept"
    return {
        "compute": {
            "children": "Download the blogs and compute" if download else "Compute this figure",
            "hidden": is_kept,
            "disabled": status.is_busy,
        },
        "live": {"hidden": download},
        "numbers": {"hidden": not is_kept},
        "status": {"children": _told(status)},
        "charts": {"children": essay.charts(kept.get(name))},
        "claims": {"children": essay.claims(FIGURES[name], kept.get(name))},
    }


def _told(status: Status) -> Component | str:
    if status.state == "running":
        return html.Label(["Computing ", html.Progress(value=str(status.percent), max=100)])
    if status.state == "failed":
        return html.Span(status.problem, className="problem")
    return "Waiting its turn…" if status.is_busy else ""


def _page_props(site: Site, now: Mapping[str, Status], kept: essay.Kept) -> dict[str, Props]:
    """Of the parts that speak of all figures."""
    busy = any(status.is_busy for status in now.values())
    can_start = any(status.can_start and not lacks_blogs(site, name) for name, status in now.items())
    progress = f"{len(kept)} of {len(now)} figures computed{'…' if busy else '.'}"
    return {
        "compute": {"hidden": not (can_start or busy), "disabled": not can_start},
        "status": {"children": progress * (len(kept) < len(now))},
        "counts": {"children": essay.counts(kept)},
        "files": {"hidden": not kept},
        "overview": {"children": essay.overview(kept)},
        "poll": {"disabled": not busy},
    }


def changes(site: Site, shown: object) -> list[tuple[dict[str, str], Props]]:
    """The new props, by id, for a page that shows these statuses."""
    now, kept = statuses(site), kept_figures(site.folder)
    before = shown if isinstance(shown, dict) else {}
    changed = [name for name, status in now.items() if before.get(name) != list(status)]
    if not changed:
        return []
    parts = {name: _figure_props(site, name, now[name], kept) for name in changed}
    parts[EVERYTHING] = _page_props(site, now, kept) | {"shown": {"data": now}}
    if all(now[name].is_busy for name in changed):
        # Mere progress redraws no table.
        slow = "charts", "claims", "overview"
        parts = {
            name: {part: props for part, props in own.items() if part not in slow}
            for name, own in parts.items()
        }
    return [(_id(part, name), props) for name, own in parts.items() for part, props in own.items()]


def layout(site: Site) -> Component:
    now, kept = statuses(site), kept_figures(site.folder)
    own = _with_ids(EVERYTHING, _page_props(site, now, kept))
    files = [
        html.A(text, href=site.path(f"_papers/{name}"), className="button")
        for text, name in (("Report, for reading offline", "report.html"), ("Claims as CSV", "claims.csv"))
    ]
    everything = html.Button("Compute every figure", className="button primary", **own["compute"])
    sizes: list[Any] = [
        f"{unbroken(QUICK.summary)} A figure is computed once, and then kept for all visitors. ",
        html.Code("netsec reproduce --full"),
        " runs the papers’ own, larger sizes.",
    ]
    header = [
        html.H1(TITLE),
        html.P(unbroken(INTRODUCTION), className="introduction"),
        html.P(className="tally", **own["counts"]),
        html.Div(
            [
                everything,
                html.Span(files, className="files", **own["files"]),
                html.A("All the claims in one table", href="#papers-all-claims"),
                html.Span(role="status", className="small", **own["status"]),
            ],
            className="actions",
        ),
        html.Details(
            [html.Summary("How the verdicts are reached"), html.P(METHOD), html.P(sizes)], className="small"
        ),
    ]
    body: list[Component] = [html.Header(header, className="column")]
    for paper in PAPERS:
        source = html.P(html.A(paper.citation, href=paper.link), className="small")
        body.append(html.Div([html.H2(paper.title), source], className="column"))
        body += [_section(site, figure, now[figure.name], kept) for figure in paper.figures]
    return html.Div(
        [
            html.Link(rel="stylesheet", href=site.path("_papers/essay.css")),
            *body,
            html.Div(html.H2("All the claims", id="papers-all-claims"), className="column"),
            html.Div(**own["overview"]),
            dcc.Interval(interval=1000, **own["poll"]),
            dcc.Store(id=_id("shown", EVERYTHING), data=now),
        ],
        id="papers",
        className="papers",
    )


def _with_ids(name: str, parts: dict[str, Props]) -> dict[str, Props]:
    return {part: {"id": _id(part, name), **props} for part, props in parts.items()}


def live_query(figure: Figure) -> str:
    return urlencode({"model": figure.model, **figure.example, "seed": SEED}, safe=":")


def _section(site: Site, figure: Figure, status: Status, kept: essay.Kept) -> html.Section:
    own = _with_ids(figure.name, _figure_props(site, figure.name, status, kept))
    live = site.link(live_query(figure))
    numbers = site.path(f"_papers/figure_{figure.name}.csv")
    described: Props = {"aria-describedby": f"papers-title-{figure.name}"}
    actions = [
        html.Button(className="button primary", **described, **own["compute"]),
        html.A("Watch one run live", href=live, className="button", **described, **own["live"]),
        html.A("Numbers as CSV", href=numbers, className="button", **described, **own["numbers"]),
        html.Span(role="status", className="small", **own["status"]),
    ]
    text = [
        html.P(figure.label, className="label"),
        html.H3(figure.title, id=f"papers-title-{figure.name}"),
        html.P(unbroken(figure.text)),
        html.Div(actions, className="actions"),
    ]
    return html.Section(
        [
            html.Div(text, className="column"),
            html.Div(className="panels", **own["charts"]),
            html.Div(**own["claims"]),
        ],
        id=f"papers-{figure.name}",
    )
