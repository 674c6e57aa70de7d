"""The Explore page's controls, which follow from each model's declared parameters.

They only report to the player (`assets/player/controls.js`); the worker validates what they say.
"""

from typing import Any, get_args

import dash_mantine_components as dmc
from dash import html
from dash.development.base_component import Component

from netsec_core.figures.views import view_class
from netsec_core.models.base import Model
from netsec_core.models.catalogue import MODELS
from netsec_core.models.parameters import About

__all__ = ["control_panel"]

_SEED = About("Seed", "Decides every random draw: the same seed gives the same run.")


def control_panel() -> html.Section:
    """All models' controls are there, and the player shows those of the one on screen."""
    presets = [
        {
            "group": model.title,
            "items": [
                {"label": title, "value": f"model={name}&{address}"}
                for title, address in view_class(name).presets
            ],
        }
        for name, model in MODELS.items()
    ]
    return html.Section(
        [
            dmc.SegmentedControl(
                id="model",
                data=[{"value": name, "label": model.title} for name, model in MODELS.items()],
                value=next(iter(MODELS)),
                orientation="vertical",
                fullWidth=True,
                **_named("Model"),
            ),
            dmc.Select(
                id="preset",
                data=presets,
                placeholder="Presets …",
                maxDropdownHeight=560,
                comboboxProps={"width": 330, "position": "bottom-start"},
                **_named("Presets"),
            ),
            *(html.Div(_model_controls(model), **_data("for", name)) for name, model in MODELS.items()),
            html.Div(
                dmc.Select(id="colour", label="Colour by", data=[], size="xs", allowDeselect=False),
                className="colour-choice",
            ),
            html.Div(
                html.Button("Split this network", id="split", className="button", title=_SPLIT),
                **_data("for", "seceder"),
            ),
        ],
        className="controls",
        **_named("Controls"),
    )


_SPLIT = "Hand the network on screen to the rival leaders, and compare their fragments with its communities."


def _named(label: str) -> dict[str, Any]:
    return {"aria-label": label}


def _data(name: str, value: str) -> dict[str, Any]:
    return {f"data-{name}": value}


def _model_controls(model: type[Model[Any]]) -> list[Component]:
    about = model.Parameters.about()
    controls = {
        name: _control(model.name, name, about[name], field.annotation)
        for name, field in model.Parameters.model_fields.items()
    }
    live = [control for name, control in controls.items() if about[name].live]
    fixed = [control for name, control in controls.items() if not about[name].live]
    groups = [_group("Act at once", "live", live)] if live else []
    return [*groups, _group("Restart the run", "restart", [*fixed, _control(model.name, "seed", _SEED, int)])]


def _group(title: str, kind: str, controls: list[html.Div]) -> html.Fieldset:
    return html.Fieldset([html.Legend(title), *controls], className=kind)


def _control(model: str, name: str, about: About, kind: Any) -> html.Div:
    def id(part: str) -> dict[str, str]:
        return {"model": model, "name": name, "part": part}

    tip = html.Span(about.explanation, id=f"{model}-{name}-tip", className="tip", role="tooltip")
    spoken = {"aria-label": about.label, "aria-describedby": tip.id}  # type: ignore[attr-defined]
    label = html.Span([about.label, " ", html.I(about.symbol)], className="explained")
    colour = "blue" if about.live else "gray"
    inputs: list[Component]
    if kind is bool:
        inputs = [dmc.Switch(id=id("switch"), checked=False, **spoken)]
    elif choices := get_args(kind):
        inputs = [
            dmc.SegmentedControl(id=id("choice"), data=list(choices), size="xs", fullWidth=True, **spoken)
        ]
    else:
        entry = dmc.TextInput(
            id=id("entry"),
            value="",
            size="xs",
            debounce=True,
            className="entry",
            inputProps={"inputMode": "decimal"},
            **spoken,
        )
        inputs = [entry]
    if name == "seed":
        inputs.insert(0, html.Button("New", id=id("new"), className="button small", **_named("New seed")))
    if about.slider:
        least, most, step = about.slider
        inputs.append(
            dmc.Slider(
                id=id("slider"),
                min=least,
                max=most,
                step=step,
                size="sm",
                color=colour,
                thumbLabel=about.label,
            )
        )
    problem = html.Div(id=id("problem"), className="problem", role="alert")
    return html.Div([label, tip, *inputs, problem], className="control" + " generator" * about.generator)
