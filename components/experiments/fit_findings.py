"""A finished fit, as the page tells it."""

from dash import html
from dash.development.base_component import Component

from netsec_core.experiments.fit_report import HEADINGS, LARGE_Z, Fit
from netsec_core.figures.fit_charts import degrees_figure, scan_figure
from netsec_core.figures.measure_names import name_of
from netsec_core.runs.recipe import Recipe

from ..addresses import Address
from ..site import Site
from .parts import graph, named

__all__ = ["findings"]

_SCAN = (
    "Each path is what the model makes as p goes from 0 to 1; the bars are one standard deviation. "
    "The model fits if the star lies within reach of a path."
)
_DEGREES = (
    "The fit never saw the degrees. The null model keeps each node’s, so its bars are the network’s own."
)


def findings(site: Site, fit: Fit) -> list[Component]:
    values = {"nodes": fit.nodes, "edges": fit.edges, "p": fit.p, "spare": fit.spare}
    example = Address(Recipe.parse("seceder", values, seed=fit.example_seed), step=10 * fit.nodes)
    actions = [
        html.A("Watch the closest model", href=site.link(example.query()), className="button"),
        html.Button("Download the tables", id="fit-download", className="button"),
    ]
    verdict = [
        html.H2(fit.headline, id="fit-headline", className="verdict"),
        html.P(" ".join(fit.verdict), className="reasons"),
        html.Div(_table(fit), className="figures", tabIndex=0, role="region", **named("Comparison")),
        html.P(f"{fit.method} Those beyond ±{LARGE_Z} are in bold. Seed {fit.seed}.", className="caption"),
        html.Div(actions, className="row"),
    ]
    charts = (
        ("Fitted: Q and C", graph("fit-scan", 340, figure=scan_figure(fit.scan, fit.comparison)), _SCAN),
        (
            "Predicted: degrees",
            graph("fit-degrees", 340, figure=degrees_figure(fit.degrees, fit.spare)),
            _DEGREES,
        ),
    )
    figures = [
        html.Figure([html.H2(title), chart, html.Figcaption(caption, className="caption")], className="card")
        for title, chart, caption in charts
    ]
    return [html.Section(verdict, className="card"), html.Div(figures, className="fit-charts")]


def _table(fit: Fit) -> html.Table:
    rows = []
    for row, (label, role, own, *ensembles) in zip(fit.rows, fit.cells(), strict=True):
        cells = [
            html.Th(label, scope="row", title=name_of(row["measure"]).explanation),
            html.Td(html.Span(role, className=f"role {role}")),
            html.Td(own),
        ]
        for kind, mean, z in zip(("model", "null"), ensembles[::2], ensembles[1::2], strict=True):
            cells += [
                html.Td(mean),
                html.Td(z, className="far" if abs(row[f"{kind}_z"] or 0) > LARGE_Z else ""),
            ]
        rows.append(html.Tr(cells))
    return html.Table(
        [html.Thead(html.Tr([html.Th(name, scope="col") for name in HEADINGS])), html.Tbody(rows)]
    )
