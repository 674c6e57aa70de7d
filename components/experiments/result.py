"""The panel that shows one sweep, and the list of a visitor's sweeps."""

from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html
from dash.development.base_component import Component

from netsec_core.errors import InputError
from netsec_core.experiments.cost import in_words
from netsec_core.experiments.design import Sweep
from netsec_core.figures.measure_names import name_of, value_text
from netsec_core.figures.sweep_charts import SweepFigures, measures_in

from ..problems import sentence_for
from ..site import Site
from .form import command_for
from .library import Library
from .links import DOWNLOADS, file_link, points_link
from .parts import graph, named, options, select
from .work import ARCHIVE_FILE, Status

__all__ = ["Props", "listed", "result_panel", "shown"]

Props = dict[str, dict[str, Any]]
"""New properties, by the part of the id after "experiments-"."""


def _button(text: str, name: str, style: str = "") -> html.Button:
    return html.Button(text, id=f"experiments-{name}", className=f"button {style}".strip())


def result_panel(view: str) -> html.Div:
    """Its parts stay in place while `shown` fills them, so that focus and hovering survive."""
    views = options({"heat": "Heat map", "lines": "Lines"})
    delete = dcc.ConfirmDialogProvider(
        html.Button("Delete", className="button"),
        id="experiments-delete",
        message="Delete this sweep and all its runs?",
    )
    heading = [
        html.Div([html.H2(id="experiments-title"), html.P(id="experiments-state", className="muted")]),
        html.Div(
            [_button("Cancel", "cancel"), _button("Resume", "resume", "primary"), delete], className="row"
        ),
    ]
    choices = [
        select("experiments-measure", {}, w=280, **named("Measure")),
        html.Div(
            dmc.SegmentedControl(id="experiments-view", data=views, value=view, **named("Kind of chart")),
            id="experiments-views",
        ),
    ]
    more = [
        _button("Raise replicates to", "extend"),
        dmc.NumberInput(
            id="experiments-replicates",
            min=1,
            allowDecimal=False,
            w=72,
            hideControls=True,
            **named("Replicates in all"),
        ),
    ]
    findings = [
        html.Div(choices, className="row"),
        graph("experiments-chart", 380),
        html.P(id="experiments-caption", className="caption"),
        html.Div(
            [html.Div(id="experiments-downloads", className="row"), html.Div(more, className="row")],
            id="experiments-afterwards",
            className="row apart",
        ),
        html.Details(
            [
                html.Summary("The numbers, and a run of each point"),
                dcc.Markdown(id="experiments-numbers", className="figures"),
            ]
        ),
        html.Details([html.Summary("The same on the command line"), html.Code(id="experiments-command")]),
    ]
    return html.Div(
        [
            html.Div(heading, className="row apart top"),
            html.Progress(id="experiments-progress", **named("Runs done")),
            html.P(id="experiments-refusal", className="problem", role="alert"),
            html.Div(findings, id="experiments-findings"),
            dcc.Store(id="experiments-points"),
        ],
        id="experiments-result",
        hidden=True,
    )


def _stage(library: Library, key: str, status: Status) -> str:
    if (job := library.job(key)) and job.active:
        return job.state
    return "finished" if status.written == "all" else "stopped"


def _state(library: Library, key: str, status: Status, sweep: Sweep) -> str:
    stage, job, count = (
        _stage(library, key, status),
        library.job(key),
        f"{status.done:,} of {status.runs:,} runs",
    )
    if stage == "waiting":
        return "Waiting for another sweep to end."
    if stage == "running":
        left = status.seconds_left if job and job.progress else None
        return "Starting …" if left is None else f"{count}, {in_words(left)} left."
    if stage == "finished":
        return f"{status.runs:,} runs, {sweep.replicates:,} at each point, from seed {sweep.seed}."
    return f"Stopped with {count} kept. {job.problem if job else ''}".strip()


def shown(site: Site, library: Library, key: Any, measure: Any, view: Any) -> Props:
    try:
        status = library.status(key)
    except InputError:
        return {"result": {"hidden": True}, "invitation": {"hidden": False}}
    stage = _stage(library, key, status)
    busy = stage in ("waiting", "running")
    props: Props = {
        "result": {"hidden": False},
        "invitation": {"hidden": True},
        "title": {"children": status.title},
        "cancel": {"hidden": not busy},
        "resume": {"hidden": stage != "stopped"},
        "progress": {"value": str(status.done), "max": max(status.runs, 1), "hidden": stage == "finished"},
        "findings": {"hidden": True},
    }
    try:
        sweep, summary = library.sweep(key), library.summary(key)
    except (InputError, OSError) as error:
        return props | {"state": {"children": sentence_for(error)}, "resume": {"hidden": True}}
    props["state"] = {"children": _state(library, key, status, sweep)}
    measures = [name for name in measures_in(summary) if not name.startswith("null_")]
    if not measures:
        return props
    measure = measure if measure in measures else measures[0]
    figures, several = SweepFigures(sweep.model, sweep.axes, summary), len(sweep.varied) > 1
    figure = figures.heat_map(measure) if several and view != "lines" else figures.lines(measure)
    figure["layout"]["uirevision"] = f"{key} {measure} {view}"
    files = [
        name
        for name in DOWNLOADS
        if status.written == "all" or (status.written == "tables" and name != ARCHIVE_FILE)
    ]
    caption = name_of(measure).explanation, *status.notes, "Click a point to open one of its runs."
    return props | {
        "findings": {"hidden": False},
        "measure": {
            "data": options({name: name_of(name).label for name in measures}),
            "value": measure,
        },
        "views": {"hidden": not several},
        "chart": {"figure": figure},
        "caption": {"children": " ".join(caption)},
        "points": {"data": points_link(site, key)},
        "afterwards": {"hidden": busy},
        "downloads": {
            "children": [
                html.A(DOWNLOADS[name], href=file_link(site, key, name), className="button") for name in files
            ]
        },
        "replicates": {"value": 2 * sweep.replicates},
        "numbers": {"children": _numbers(sweep, figures, measure, points_link(site, key))},
        "command": {"children": command_for(status.form, sweep)},
    }


def _numbers(sweep: Sweep, figures: SweepFigures, measure: str, link: str) -> str:
    """As Markdown, which is one component however many the points. None of it is users' text."""
    kinds = {"Mean ± standard error": measure} | (
        {"Null model": f"null_{measure}"} if sweep.protocol.null else {}
    )
    rows = [[*sweep.varied, *kinds, "Runs", "Explore"]]
    rows.append(["--:"] * len(rows[0]))
    for number, point in enumerate(sweep.points):
        place = [value_text(point.place[name]) for name in sweep.varied]
        means = [figures.mean_text(name, number) for name in kinds.values()]
        rows.append([*place, *means, f"{figures.runs_at(number):,}", f"[Open a run]({link}{number})"])
    return "\n".join(f"|{'|'.join(row)}|" for row in rows)


def listed(site: Site, library: Library, present: Any) -> list[Component]:
    def item(key: str, status: Status) -> html.Li:
        current: dict[str, Any] = {"aria-current": "true"} if key == present else {}
        asked = (
            f"{name} {text}"
            for name, text in status.form.items()
            if name not in ("model", "network", "measures", "replicates")
        )
        facts = f"{status.runs:,} runs, {_stage(library, key, status)}", *asked
        link = html.A(status.title, href=site.path(f"experiments?sweep={key}"), **current)
        return html.Li([link, html.Span(" · ".join(facts), className="muted")])

    items = [item(key, status) for key, status in library.listing().items()]
    return [html.H2("Your sweeps"), html.Ul(items, className="card sweep-list")] if items else []
