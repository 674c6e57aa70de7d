"""The Experiments page: design a sweep, watch its means fill in, and take the tables away."""

import hashlib
from typing import Any
from urllib.parse import parse_qsl

from dash import ALL, Dash, Input, Output, State, ctx, html, no_update, set_props
from plotly.io.json import to_json_plotly

from netsec_core.errors import InputError, ParameterError
from netsec_core.experiments.cost import in_words, seconds_left
from netsec_core.models.catalogue import MODELS

from ..experiments import limits
from ..experiments.form import FIELD, Form, fields, read_form, sweep_of, unused
from ..experiments.layout import QUESTION, QUESTIONS, layout
from ..experiments.library import Library
from ..experiments.links import add_routes
from ..experiments.result import listed, shown
from ..problems import sentence_for
from ..site import Site
from ..visitors import current_visitor
from . import Page

__all__ = ["PAGE"]

_FIELDS = {"type": FIELD, "name": ALL}


def _begin(site: Site, form: Form) -> str:
    visitor = current_visitor()
    return Library(site, visitor).create(sweep_of(form, site.shelf, visitor), form)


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
        try:
            return _begin(site, read_form(model, ctx.states_list[0]))
        except (InputError, OSError) as error:
            set_props(
                "experiments-estimate", {"children": html.Span(sentence_for(error), className="problem")}
            )
            return no_update

    @app.callback(Input({"type": QUESTION, "number": ALL}, "n_clicks"), prevent_initial_call=True)
    def ask(clicks: list[Any]) -> None:
        asked = dict(enumerate(QUESTIONS.values())).get((ctx.triggered_id or {}).get("number", -1))
        if asked is None or not any(clicks):
            return
        form = dict(parse_qsl(asked))
        view = form.pop("view", "heat")
        try:
            set_props("location", {"href": site.path(f"experiments?sweep={_begin(site, form)}&view={view}")})
        except (InputError, OSError) as error:
            set_props("experiments-unasked", {"children": sentence_for(error)})

    app.clientside_callback(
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

    app.clientside_callback(
        """(click, link) => {
            const point = click?.points[0].customdata?.[0];
            if (point !== undefined) location.assign(link + point);
        }""",
        Input("experiments-chart", "clickData"),
        State("experiments-points", "data"),
        prevent_initial_call=True,
    )


PAGE = Page("experiments", "Experiments", 20, layout, _register)
