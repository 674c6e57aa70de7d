"""The Experiments page as it opens."""

from urllib.parse import parse_qsl

from dash import dcc, html
from dash.development.base_component import Component

from netsec_core.errors import InputError
from netsec_core.models.catalogue import MODELS

from ..site import Site
from ..visitors import current_visitor
from . import limits
from .form import fields
from .library import Library
from .parts import named, select
from .result import result_panel

__all__ = ["QUESTION", "QUESTIONS", "layout"]

QUESTIONS = {
    "How many stray links can communities take?": "model=seceder&nodes=200&p=0:1:0.1&null=3",
    "Do denser networks hold weaker groups?": "model=seceder&nodes=200&mean_degree=4:12:2&p=0:0.5:0.1",
    "How much does the first leader keep?": (
        "model=splitting&nodes=250,500,1000,2000,4000&cut=oldest,newest&replicates=50&view=lines"
    ),
    "Do more agents make more groups?": "model=traits&nodes=50:400:50&replicates=40",
}
QUESTION = "experiments-question"


def layout(site: Site, query: str) -> Component:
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
        form = dict(parse_qsl(next(iter(QUESTIONS.values()))))
    models = {name: model.title for name, model in MODELS.items()}
    design = [
        select("experiments-model", models, form["model"], label="Model"),
        html.Div(fields(form["model"], form, site.shelf.choices(visitor)), id="experiments-fields"),
        html.P(id="experiments-estimate", role="status"),
        html.Button("Run the sweep", id="experiments-run", className="button primary"),
    ]
    invitation = [
        html.P(problem, id="experiments-unasked", className="problem", role="alert"),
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
        html.Div(_questions(), className="questions"),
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


def _questions() -> list[html.Button]:
    return [
        html.Button(
            [html.Span(MODELS[dict(parse_qsl(query))["model"]].title, className="muted"), question],
            id={"type": QUESTION, "number": number},
        )
        for number, (question, query) in enumerate(QUESTIONS.items())
    ]
