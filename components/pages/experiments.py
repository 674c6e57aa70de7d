"""The Experiments page: design a sweep, watch its means fill in, and take the tables away."""

import hashlib
from typing import Any
from urllib.parse import parse_qsl

from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update, set_props
from dash.development.base_component import Component
from plotly.io.json import to_json_plotly

from netsec_core.errors import InputError, ParameterError
from netsec_core.experiments.cost import in_words, seconds_left
from netsec_core.models.catalogue import MODELS

from ..experiments import limits
from ..experiments.form import FIELD, fields, read_form, sweep_of, unused
from ..experiments.library import Library
from ..experiments.links import add_routes
from ..experiments.parts import named, select
from ..experiments.result import listed, result_panel, shown
from ..problems import sentence_for
from ..site import Site
from ..visitors import current_visitor
from . import Page

__all__ = ["PAGE"]

_QUESTIONS = {
    "How many stray links can communities take?": "model=seceder&nodes=200&p=0:1:0.1&null=3",
    "Do denser networks hold weaker groups?": "model=seceder&nodes=200&mean_degree=4:12:2&p=0:0.5:0.1",
    "How much does the first leader keep?": (
        "model=splitting&nodes=250,500,1000,2000,4000&cut=oldest,newest&replicates=50&view=lines"
    ),
    "Do more agents make more groups?": "model=traits&nodes=50:400:50&replicates=40",
}
_FIELDS = {"type": FIELD, "name": ALL}


def _layout(site: Site, query: str) -> Component:
    visitor = current_visitor()
    library, form, problem = Library(site, visitor), dict(parse_qsl(query)), ""
    key = form.get("sweep") if form else next(iter(library.listing()), None)
    view = "lines" if form.get("view") == "lines" else "heat"
    if key:
        try:
            form = library.status(key).form
        except InputError as error:
            problem = str(error)
    if form.get("model") not in MODELS:
        form = dict(parse_qsl(next(iter(_QUESTIONS.values()))))
    models = {name: model.title for name, model in MODELS.items()}
    design = [
        select("experiments-model", models, form["model"], label="Model"),
        html.Div(fields(form["model"], form, site.shelf.choices(visitor)), id="experiments-fields"),
        html.P(id="experiments-estimate", role="status"),
        html.Button("Run the sweep", id="experiments-run", className="button primary"),
    ]
    invitation = [
        html.P(problem, className="problem"),
        html.H2("Start from a question"),
        html.P(
            [
                "Or ask your own. Any field takes a value, a list such as ",
                html.Code("200,600"),
                " or a range such as ",
                html.Code("0:1:0.1"),
                ". Vary one parameter for a line, or two for a heat map.",
            ],
            className="muted",
        ),
        html.Div(_questions(site), className="questions"),
    ]
    return html.Div(
        [
            html.H1("One run is an anecdote"),
            html.P(
                "Run a model many times over a range of settings, and see what holds on average.",
                className="lead",
            ),
            html.Div(
                [
                    html.Section(design, className="card sweep-design", **named("Design")),
                    html.Section(
                        [
                            html.Div(
                                invitation, id="experiments-invitation", hidden=bool(key and not problem)
                            ),
                            result_panel(view),
                        ],
                        id="experiments-stage",
                        className="card",
                        **named("Result"),
                    ),
                ],
                className="sweep-bench",
            ),
            html.Section(id="experiments-list"),
            html.P(
                [
                    limits.IN_WORDS,
                    " ",
                    html.A("Start again from a question.", href=site.path("experiments?new=1")),
                ],
                className="caption",
            ),
            dcc.Store(id="experiments-key", data=key),
            dcc.Store(id="experiments-acted"),
            dcc.Store(id="experiments-seen", data={}),
            dcc.Interval(id="experiments-tick", interval=500, max_intervals=0),
        ],
        className="essay experiments",
    )


def _questions(site: Site) -> list[html.A]:
    return [
        html.A(
            [html.Span(MODELS[dict(parse_qsl(query))["model"]].title, className="muted"), question],
            href=site.path(f"experiments?{query}"),
        )
        for question, query in _QUESTIONS.items()
    ]


def _register(app: Dash, site: Site) -> None:
    add_routes(app.server, site)
    _register_design(app, site)
    _register_result(app, site)


def _register_design(app: Dash, site: Site) -> None:
    @app.callback(
        Output("experiments-fields", "children"),
        Input("experiments-model", "value"),
        prevent_initial_call=True,
    )
    def change_model(model: Any) -> Any:
        return (
            fields(model, {}, site.shelf.choices(current_visitor())) if model in list(MODELS) else no_update
        )

    @app.callback(
        Output("experiments-estimate", "children"),
        Output(_FIELDS, "error"),
        Output(_FIELDS, "disabled"),
        Input(_FIELDS, "value"),
        State("experiments-model", "value"),
    )
    def estimate(_: Any, model: Any) -> tuple[Any, list[Any], list[bool]]:
        controls, problems, idle = ctx.inputs_list[0], {}, set()
        try:
            form = read_form(model, controls)
            idle, sweep = unused(model, form), sweep_of(form, site.shelf, current_visitor())
            site.compiled.wait()
            wait = in_words(seconds_left(sweep, limits.page_workers()) + limits.START_SECONDS)
            words: Any = f"{len(sweep.points):,} × {sweep.replicates:,} = {sweep.runs:,} runs, in {wait}."
        except (InputError, OSError) as error:
            problems = error.problems if isinstance(error, ParameterError) else {}
            words = html.Span(sentence_for(error), className="problem")
        names = [control["id"]["name"] for control in controls]
        return words, [problems.get(name) for name in names], [name in idle for name in names]

    @app.callback(
        Output("experiments-key", "data"),
        Input("experiments-run", "n_clicks"),
        State(_FIELDS, "value"),
        State("experiments-model", "value"),
        running=[(Output("experiments-run", "disabled"), True, False)],
        prevent_initial_call=True,
    )
    def run(_clicks: Any, _values: Any, model: Any) -> Any:
        visitor = current_visitor()
        try:
            form = read_form(model, ctx.states_list[0])
            return Library(site, visitor).create(sweep_of(form, site.shelf, visitor), form)
        except (InputError, OSError) as error:
            set_props(
                "experiments-estimate", {"children": html.Span(sentence_for(error), className="problem")}
            )
            return no_update

    app.clientside_callback(  # type: ignore[no-untyped-call]
        """key => {
            history.replaceState(null, "", key ? `?sweep=${key}` : "?new=1");
            const stage = document.getElementById("experiments-stage");
            stage.scrollIntoView({block: "nearest", behavior: "smooth"});
        }""",
        Input("experiments-key", "data"),
        prevent_initial_call=True,
    )


def _register_result(app: Dash, site: Site) -> None:
    @app.callback(
        Output("experiments-acted", "data"),
        Output("experiments-refusal", "children"),
        *(Input(f"experiments-{name}", "n_clicks") for name in ("cancel", "resume", "extend")),
        Input("experiments-delete", "submit_n_clicks"),
        Input("experiments-key", "data"),
        State("experiments-replicates", "value"),
        prevent_initial_call=True,
    )
    def act(*given: Any) -> tuple[Any, str]:
        *clicks, key, replicates = given
        library = Library(site, current_visitor())
        try:
            match ctx.triggered_id:
                case "experiments-cancel":
                    library.stop(key)
                case "experiments-resume":
                    library.resume(key)
                case "experiments-extend":
                    library.extend(key, replicates)
                case "experiments-delete":
                    library.delete(key)
                    set_props("experiments-key", {"data": None})
        except (InputError, OSError) as error:
            return clicks, sentence_for(error)
        return [*clicks, key], ""

    @app.callback(
        Output("experiments-seen", "data"),
        Output("experiments-tick", "max_intervals"),
        Input("experiments-tick", "n_intervals"),
        Input("experiments-acted", "data"),
        Input("experiments-measure", "value"),
        Input("experiments-view", "value"),
        State("experiments-key", "data"),
        State("experiments-seen", "data"),
        # Dash drops an answer once the next tick has asked again, so a slow one would never be seen.
        running=[(Output("experiments-tick", "disabled"), True, False)],
    )
    def refresh(_tick: Any, _acted: Any, measure: Any, view: Any, key: Any, seen: Any) -> tuple[Any, int]:
        library = Library(site, current_visitor())
        busy = library.any_busy()  # asked first, so that a job's last word is never missed
        parts = shown(site, library, key, measure, view) | {"list": {"children": listed(site, library, key)}}
        seen = seen if isinstance(seen, dict) else {}
        for name, props in parts.items():
            mark = hashlib.sha256(to_json_plotly(props).encode()).hexdigest()[:12]
            if seen.get(name) != mark:
                seen[name] = mark
                set_props(f"experiments-{name}", props)
        return seen, -1 if busy else 0

    app.clientside_callback(  # type: ignore[no-untyped-call]
        """(click, link) => {
            const point = click?.points[0].customdata?.[0];
            if (point !== undefined) location.assign(link + point);
        }""",
        Input("experiments-chart", "clickData"),
        State("experiments-points", "data"),
        prevent_initial_call=True,
    )


PAGE = Page("experiments", "Experiments", 20, _layout, _register)
