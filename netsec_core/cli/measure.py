"""`netsec measure`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from ..measures.summary import measure
from .network_options import Reading, takes_network

app = typer.Typer(add_completion=False)

_LABELS = {
    "nodes": "Nodes",
    "edges": "Links",
    "components": "Components",
    "largest_component": "Nodes in the largest component",
    "modularity": "Modularity Q",
    "groups": "Communities",
    "groups_of_two_or_more": "Communities of two or more nodes",
    "transitivity": "Transitivity C",
    "assortativity": "Assortativity r",
}


@app.command("measure")
@takes_network(argument=True)
def measure_network(
    network: Reading,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, at full precision.")] = False,
) -> None:
    """Measure a network: its size, components, communities, Q, C and r. Weights are ignored."""
    figures = asdict(measure(network.network))
    if as_json:
        typer.echo(json.dumps(figures | {"self_loops_dropped": network.report.self_loops_dropped}, indent=2))
        return
    for name, label in _LABELS.items():
        value = figures[name]
        text = "undefined" if value is None else f"{value:.6f}" if isinstance(value, float) else str(value)
        typer.echo(f"{label:<33}{text:>10}")
