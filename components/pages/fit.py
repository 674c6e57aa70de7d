"""The Fit page: could the seceder model have made this network?"""

import io
import zipfile
from typing import Any
from urllib.parse import parse_qsl

from dash import Dash, Input, Output, State, ctx, dcc, html, no_update, set_props
from dash.development.base_component import Component

from netsec_core.errors import InputError
from netsec_core.experiments.cost import in_words
from netsec_core.experiments.fitting import Fitting

from ..experiments import limits
from ..experiments.fit_findings import findings
from ..experiments.parts import named, select
from ..experiments.work import run_fit
from ..jobs import Job
from ..problems import sentence_for
from ..site import Site
from ..visitors import current_visitor
from . import Page

__all__ = ["PAGE"]

_KIND = "fit"
_SEED = 1
_LEAD = (
    "The seceder paper says that its networks resemble real ones. Test that: we tune the model until it "
    "comes as close as it can to a network in two measures, and then see what else it gets right."
)
_METHOD = {
    "Scan": "The model runs at the network’s own size, across p and both rules for spare links.",
    "Fit": "The setting that comes closest in modularity Q and transitivity C wins, and is run afresh.",
    "Predict": "Mixing, groups and degrees had no say in that, so they are the real test of the model.",
}


def _layout(site: Site, query: str) -> Component:
    networks = site.shelf.choices(current_visitor())
    asked = dict(parse_qsl(query)).get("network")
    choice = [
        select("fit-network", networks, asked, label="Network"),
        html.Button("Fit the model", id="fit-run", className="button primary"),
        html.Button("Cancel", id="fit-cancel", className="button", hidden=True),
        html.P(id="fit-state", className="muted"),
    ]
    own: list[Any] = [
        "To fit your own, open its file on the ",
        html.A("Explore page", href=site.path()),
        "; it then appears here.",
    ]
    method = [html.Li([html.H2(step), html.P(how, className="muted")]) for step, how in _METHOD.items()]
    return html.Div(
        [
            html.H1("Could seceders have made this network?"),
            html.P(_LEAD, className="lead"),
            html.Section(
                [
                    html.Div(choice, className="row fit-choice"),
                    html.Progress(id="fit-progress", hidden=True, **named("Runs done")),
                    html.P(own, className="caption"),
                ],
                className="card",
                **named("Network"),
            ),
            html.Div(id="fit-findings"),
            html.Ol(method, className="fit-method"),
            dcc.Store(id="fit-acted"),
            dcc.Download(id="fit-file"),
            dcc.Interval(id="fit-tick", interval=500, max_intervals=0),
        ],
        className="essay experiments",
    )


def _job(site: Site, key: Any) -> Job | None:
    """The visitor's latest for this network. A fit is quickly redone, so it is kept only in memory."""
    jobs, visitor = reversed(site.jobs.of_kind(_KIND)), current_visitor()
    return next((job for job in jobs if (job.visitor, job.label) == (visitor, key)), None)


def _fitting(site: Site, key: Any) -> Fitting:
    fitting = Fitting(site.shelf.load(current_visitor(), key), seed=_SEED)
    limits.check_limits(fitting.scan)
    return fitting


def _state(site: Site, key: Any, job: Job | None) -> Any:
    try:
        fitting = _fitting(site, key)
    except (InputError, OSError) as error:
        return html.Span(sentence_for(error), className="problem")
    size = f"{fitting.network.nodes:,} nodes and {fitting.network.edges:,} links."
    if job and job.state == "failed":
        return html.Span(job.problem, className="problem")
    if job and job.state == "waiting":
        return "Waiting for another fit to end."
    if job and job.state == "running":
        return "{:,} of {:,} runs.".format(*job.progress) if job.progress else "Starting …"
    if job and job.state == "done":
        return size
    site.compiled.wait()
    return f"{size} That takes {in_words(fitting.seconds(limits.page_workers()) + limits.START_SECONDS)}."


def _register(app: Dash, site: Site) -> None:
    @app.callback(
        Output("fit-acted", "data"),
        Input("fit-run", "n_clicks"),
        Input("fit-cancel", "n_clicks"),
        State("fit-network", "value"),
        prevent_initial_call=True,
    )
    def act(runs: Any, cancels: Any, key: Any) -> Any:
        job = _job(site, key)
        try:
            if ctx.triggered_id == "fit-cancel" and job:
                job.cancel()
            elif ctx.triggered_id == "fit-run" and not (job and job.active):
                site.jobs.start(current_visitor(), _KIND, run_fit, _fitting(site, key), label=key)
        except (InputError, OSError) as error:
            set_props("fit-state", {"children": html.Span(sentence_for(error), className="problem")})
            return no_update
        return [runs, cancels]

    @app.callback(
        Output("fit-state", "children"),
        Output("fit-findings", "children"),
        Output("fit-run", "hidden"),
        Output("fit-cancel", "hidden"),
        *(Output("fit-progress", name) for name in ("hidden", "value", "max")),
        Output("fit-tick", "max_intervals"),
        Input("fit-network", "value"),
        Input("fit-acted", "data"),
        Input("fit-tick", "n_intervals"),
        running=[(Output("fit-tick", "disabled"), True, False)],
    )
    def refresh(key: Any, *_: Any) -> tuple[Any, ...]:
        job = _job(site, key)
        busy = bool(job and job.active)
        found = findings(site, job.result) if job and job.state == "done" else None
        done, total = job.progress if job and job.progress else (0, 1)
        return (
            _state(site, key, job),
            found,
            busy or bool(found),
            not busy,
            not busy,
            str(done),
            total,
            -1 if busy else 0,
        )

    @app.callback(
        Output("fit-file", "data"),
        Input("fit-download", "n_clicks"),
        State("fit-network", "value"),
        prevent_initial_call=True,
    )
    def download(clicks: Any, key: Any) -> Any:
        job = _job(site, key)
        if not clicks or job is None or job.state != "done":
            return no_update
        with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in job.result.files().items():
                archive.writestr(name, content)
        return dcc.send_bytes(stream.getvalue(), "fit.zip")  # type: ignore[attr-defined,no-untyped-call]

    app.clientside_callback(
        'key => { history.replaceState(null, "", `?network=${key}`); }', Input("fit-network", "value")
    )


PAGE = Page("fit", "Fit", 30, _layout, _register)
