"""The Papers page's text, charts and verdicts, in the markup of the offline report."""

import json
from collections.abc import Mapping
from typing import Any

from dash import html
from dash.development.base_component import Component

from netsec_core.experiments.papers.catalogue import FIGURES
from netsec_core.experiments.papers.estimates import unbroken
from netsec_core.experiments.papers.parts import Claim, ClaimResult, Figure, FigureResult, Panel, tally
from netsec_core.experiments.papers.plots import PLOT_CONFIG
from netsec_core.experiments.papers.verdicts import SIGNS, Finding

__all__ = ["charts", "claims", "counts", "overview"]

Kept = Mapping[str, FigureResult]

_DECORATION: dict[str, Any] = {"aria-hidden": "true"}


def _badge(verdict: str | None) -> html.Span:
    if verdict is None:
        return html.Span("not computed", className="verdict")
    return html.Span(
        [html.Span(f"{SIGNS[verdict]} ", **_DECORATION), verdict], className=f"verdict {verdict}"
    )


def _table(headings: list[str], rows: list[list[Any]], kind: str) -> html.Table:
    head = html.Thead(html.Tr([html.Th(heading, scope="col") for heading in headings]))
    body = [
        html.Tr([html.Td(unbroken(cell) if isinstance(cell, str) else cell) for cell in row]) for row in rows
    ]
    return html.Table([head, html.Tbody(body)], className=kind)


def counts(kept: Kept) -> list[Component]:
    return [
        html.Span([html.Strong(count), " ", _badge(verdict)])
        for verdict, count in tally(kept.values()).items()
    ]


def charts(result: FigureResult | None) -> list[Component]:
    return [_chart(panel) for panel in result.panels] if result else []


def _chart(panel: Panel) -> html.Figure:
    """`papers.js` puts a graph with these props in its place when that nears the screen."""
    graph: dict[str, Any] = {
        "data-graph": json.dumps({"figure": panel.chart, "config": PLOT_CONFIG, "responsive": True})
    }
    place = html.Div(id={"type": "papers-chart", "panel": panel.name}, className="chart", **graph)
    return html.Figure([place, html.Figcaption(unbroken(panel.caption))], className="wide" * panel.wide)


def _results(figure: Figure, result: FigureResult | None) -> list[ClaimResult]:
    def pending(claim: Claim) -> ClaimResult:
        return ClaimResult(claim.name, claim.statement, claim.paper, None)

    return result.claims if result else list(map(pending, figure.claims))


def claims(figure: Figure, result: FigureResult | None) -> list[Component]:
    return [_claim(claim) for claim in _results(figure, result)]


def _claim(claim: ClaimResult) -> html.Article:
    finding, nearby = claim.finding, claim.nearby
    values: list[Component] = [html.Dt("The paper"), html.Dd(unbroken(claim.paper))]
    grounds: list[Component] = []
    if finding:
        values += [html.Dt("Here"), html.Dd(unbroken(finding.measured))]
        rule = [html.Summary(f"The rule: {finding.tally}"), _checks("Check", finding)]
        if nearby:
            values += [
                html.Dt("spare = nearby"),
                html.Dd([unbroken(nearby.measured), " ", _badge(nearby.verdict)]),
            ]
            rule.append(_checks("With spare = nearby", nearby))
        if finding.remark:
            grounds.append(html.P(unbroken(finding.remark), className="small"))
        grounds.append(html.Details(rule))
    return html.Article(
        [html.H4([claim.statement, " ", _badge(claim.verdict)]), html.Dl(values), *grounds],
        id=f"papers-claim-{claim.name}",
        className="claim column",
    )


def _checks(title: str, finding: Finding) -> html.Table:
    rows = [[one.what, one.measured, one.rule, "holds" if one.holds else "fails"] for one in finding.checks]
    return _table([title, "Measured", "Rule", "Result"], rows, "checks")


def overview(kept: Kept) -> html.Table:
    rows = [
        [
            html.A(claim.statement, href=f"#papers-claim-{claim.name}"),
            claim.paper,
            claim.finding.measured if claim.finding else "",
            _badge(claim.verdict),
        ]
        for figure in FIGURES.values()
        for claim in _results(figure, kept.get(figure.name))
    ]
    return _table(["Claim", "The paper", "Here", "Verdict"], rows, "overview")
