"""The form that designs a sweep. What it holds is text by name, as in an address or a command."""

import shlex
from collections.abc import Mapping
from typing import Any, get_args

import dash_mantine_components as dmc
from dash import html
from dash.development.base_component import Component

from netsec_core.errors import ParameterError
from netsec_core.experiments.design import REPLICATES, Sweep
from netsec_core.experiments.observing import observer_of
from netsec_core.experiments.recording import KEEPABLE
from netsec_core.figures.measure_names import Name, parameter_name, value_text
from netsec_core.models.base import NetworkModel
from netsec_core.models.catalogue import model_named

from ..shelf import Shelf
from .limits import MAX_POINTS, check_limits
from .parts import select

__all__ = ["FIELD", "Form", "command_for", "fields", "read_form", "sweep_of", "unused"]

FIELD = "experiments-field"

Form = dict[str, str]

_GENERATED = "generated"
_LONGEST_TEXT = 2000
_SETTINGS = {
    "replicates": Name("Replicates", "How many runs each point gets, each with a seed of its own."),
    "null": Name(
        "Null samples", "For each run, how many rewired networks of the same degrees to compare with."
    ),
    "seed": Name("Seed", "Decides every run: the same seed gives the same results."),
    "every": Name("Sample every", "The steps between samples, for time series and overlaps."),
    "measures": Name(
        "Also measure", "These take longer; tracking groups through every sample takes far longer."
    ),
    "keep": Name("Also keep", "These go into the download."),
}


def _id(name: str) -> dict[str, str]:
    return {"type": FIELD, "name": name}


def _field(name: str, told: Name, control: Component) -> html.Div:
    tip = html.Span(told.explanation, className="tip", role="tooltip", id=f"experiments-{name}-tip")
    return html.Div([control, tip], className="sweep-field")


def _entry(name: str, told: Name, form: Form, usual: object = "") -> html.Div:
    entry = dmc.TextInput(
        id=_id(name),
        label=told.label,
        value=form.get(name, ""),
        placeholder=value_text(usual),
        autoComplete="off",
        spellCheck=False,
        inputProps={"aria-description": told.explanation},
    )
    return _field(name, told, entry)


def _ticks(name: str, told: Name, form: Form, choices: tuple[str, ...], usual: str = "") -> html.Div:
    boxes = [dmc.Checkbox(label="yes" if choice == "true" else choice, value=choice) for choice in choices]
    ticked = [word for word in form.get(name, usual).split(",") if word in choices]
    group = dmc.CheckboxGroup(
        html.Div(boxes, className="sweep-ticks"), id=_id(name), label=told.label, value=ticked
    )
    return html.Div(_field(name, told, group), className="wide")


def fields(model: str, form: Form, networks: Mapping[str, str]) -> list[Component]:
    """The controls for a model, filled in from a form."""
    declared, observer = model_named(model), observer_of(model)
    main: list[Component] = []
    more: list[Component] = []
    if issubclass(declared, NetworkModel):
        offered = {_GENERATED: "A generated network", **networks}
        start = select(_id("network"), offered, form.get("network"), label="Start from")
        main.append(html.Div(start, className="wide"))
    for name, field in declared.Parameters.model_fields.items():
        told = parameter_name(model, name)
        if field.annotation is bool:
            more.append(_ticks(name, told, form, ("true",)))
        elif choices := get_args(field.annotation):
            main.append(_ticks(name, told, form, choices, field.default))
        elif name == "edges":
            main.append(_entry("mean_degree", parameter_name(model, "mean_degree"), form, 6))
            more.append(_entry(name, told, form, "by mean degree"))
        else:
            main.append(_entry(name, told, form, field.default))
    main.append(_entry("replicates", _SETTINGS["replicates"], form, REPLICATES))
    if observer.has_null:
        main.append(_entry("null", _SETTINGS["null"], form, 0))
    more += [
        _entry("steps", parameter_name(model, "steps"), form, observer.steps or "to the end"),
        _entry("seed", _SETTINGS["seed"], form, "drawn"),
        _entry("every", _SETTINGS["every"], form, "automatic"),
    ]
    if observer.optional:
        more.append(
            _ticks("measures", _SETTINGS["measures"], form, observer.optional, ",".join(observer.usual))
        )
    more.append(_ticks("keep", _SETTINGS["keep"], form, KEEPABLE))
    return [
        html.Div(main, className="sweep-fields"),
        html.Details([html.Summary("More options"), html.Div(more, className="sweep-fields")]),
    ]


def unused(model: str, form: Form) -> set[str]:
    """The fields that have no say, because a network is given."""
    about = model_named(model).Parameters.about()
    return (
        {"mean_degree", *(name for name in about if about[name].generator)} if form.get("network") else set()
    )


def read_form(model: Any, controls: list[dict[str, Any]]) -> Form:
    """From the browser's `id` and `value` of each field. Empty ones are left out."""
    form = {"model": model_named(model).name}
    for control in controls:
        name, value = str(control["id"]["name"]), control.get("value") or ""
        text = ",".join(map(str, value)) if isinstance(value, list) else str(value).strip()
        if len(text) > _LONGEST_TEXT:
            raise ParameterError({name: "This is too long. A range such as 0:1:0.1 is shorter."})
        if (text or name == "measures") and (name, text) != ("network", _GENERATED):
            form.setdefault(name, text or "none")
    idle = unused(model, form)
    return {name: text for name, text in form.items() if name not in idle}


def sweep_of(form: Form, shelf: Shelf, visitor: str) -> Sweep:
    """Validated, and within the page's limits."""
    values = {name: text for name, text in form.items() if name not in ("model", "network", *_SETTINGS)}
    settings: dict[str, Any] = {name: form[name] for name in _SETTINGS if name in form}
    network = shelf.load(visitor, form["network"]) if "network" in form else None
    sweep = Sweep.parse(form["model"], values, network=network, max_points=MAX_POINTS, **settings)
    check_limits(sweep)
    return sweep


def command_for(form: Form, sweep: Sweep) -> str:
    """The command that gives the same tables."""
    options = form | {"replicates": str(sweep.replicates), "seed": str(sweep.seed), "out": "results"}
    if options.get("network", "").startswith("upload-"):
        options["network"] = "FILE"
    if sweep.protocol.measures == observer_of(sweep.model).usual:
        options.pop("measures", None)
    words = ["netsec", "sweep", options.pop("model", sweep.model)]
    for name, text in options.items():
        words += [f"--{name.replace('_', '-')}", *([] if text == "true" else [text.replace(" ", "")])]
    return shlex.join(words)
