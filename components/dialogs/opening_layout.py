"""What the "Open a network" dialog shows."""

from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html
from dash.development.base_component import Component

from netsec_core.files.datasets import DATASETS, is_available
from netsec_core.files.formats.text import counted
from netsec_core.files.reading_options import NO_COLUMN
from netsec_core.files.reading_report import Reading, Report

from ..playback.pane import LIVE_EDGES, LIVE_NODES
from ..site import Site

__all__ = ["CORRECTIONS", "correction_props", "layout", "network_lists", "problem_note", "report_card"]

_USUAL = {
    "header": "Header",
    "source": "Source",
    "target": "Target",
    "weight": "Weight",
    "time": "Time",
    "sheet": "Sheet",
}
_RARE = {
    "table": ("Table", {"links": "A list of links", "matrix": "A matrix"}),
    "separator": (
        "Separator",
        {name: name.title() for name in ("comma", "semicolon", "tab", "space", "bar")},
    ),
    "decimal": ("Decimal", {"point": "Point: 1.5", "comma": "Comma: 1,5"}),
    "dates": ("Dates", {"day-first": "Day first", "month-first": "Month first"}),
    "directed": ("Directed", {"yes": "Yes", "no": "No"}),
    "encoding": (
        "Encoding",
        {
            "cp1252": "Western (cp1252)",
            "utf-16": "Unicode (utf-16)",
            "cp1250": "Central European",
            "cp1251": "Cyrillic",
            "mac-roman": "Old Mac",
            "gb18030": "Chinese, simplified",
            "big5": "Chinese, traditional",
            "cp932": "Japanese",
            "cp949": "Korean",
        },
    ),
}
CORRECTIONS = [*_USUAL, *_RARE]
"""The reading options that have a control, whose id is `opening-<name>`."""

_NUMBERS = [str(number) for number in range(1, 31)]
_MOST_COLUMNS = 300
_LIVE: dict[str, Any] = {"aria-live": "polite"}


def layout(site: Site) -> Component:
    drop = html.Div(
        [
            html.P("Drop a file anywhere on the page, or"),
            html.Button("Choose a file", id="opening-choose", className="button primary"),
            html.Small(
                "CSV and other edge lists, matrices, xlsx, GML, GraphML, GEXF, Pajek, Matrix Market or JSON, "
                "also in .gz or .zip, up to 100 MB. A run.json or an exported zip restores its run."
            ),
        ],
        id="opening-drop",
        className="drop",
    )
    box = dmc.Textarea(
        id="opening-text",
        placeholder="Ada, Bo\nBo, Cy\nCy, Ada",
        autosize=True,
        minRows=4,
        maxRows=8,
        debounce=400,
        spellCheck=False,
        **{"aria-label": "Network as text"},
    )
    rare = [_select(name, label) for name, (label, _) in _RARE.items()]
    corrections = [
        html.Div([_select(name, label) for name, label in _USUAL.items()], className="corrections"),
        html.Details(
            [html.Summary("More options"), html.Div(rare, className="corrections")], id="opening-more"
        ),
        html.Div(
            [
                html.Span(id="opening-nodes-name", className="muted"),
                html.Button("Remove", id="opening-remove-nodes", className="button small"),
                html.Button("Choose a node table", id="opening-add-nodes", className="button small"),
            ],
            className="row",
        ),
    ]
    buttons = [
        dmc.Checkbox(id="opening-largest", label="Keep only the largest component", checked=False),
        html.Button("Back", id="opening-back", className="button", hidden=True),
        html.Button("Open", id="opening-confirm", className="button primary", hidden=True),
    ]
    return html.Div(
        [
            drop,
            html.Details([html.Summary("Paste text"), box], id="opening-paste"),
            html.Div(id="opening-problem", **_LIVE),
            html.Div(id="opening-report", **_LIVE),
            html.Section(corrections, id="opening-corrections", hidden=True),
            html.Section(id="opening-lists"),
            html.Div(buttons, className="row"),
            html.P("Working…", id="opening-busy", className="muted", role="status", hidden=True),
            dcc.Store("opening-file"),
            dcc.Store("opening-nodes"),
        ],
        className="opening",
    )


def _select(name: str, label: str) -> Component:
    select: Component = dmc.Select(
        id=f"opening-{name}",
        label=label,
        size="xs",
        clearable=True,
        clearButtonProps={"aria-label": f"Leave {label.lower()} to the reader"},
        **correction_props(name, None, None),
    )
    return select


def correction_props(name: str, report: Report | None, chosen: str | None) -> dict[str, Any]:
    """What it can be set to, and what the reader chose. With no report, things are known only by number."""
    found = None
    if name in _RARE:
        choices = _RARE[name][1]
    elif name == "header":
        choices = {"0": "None"} | {number: f"Line {number}" for number in _NUMBERS}
        if report and report.header is None:
            choices = {}
        found = str(report and report.header)
    elif name == "sheet":
        choices = {sheet: f"Sheet {sheet}" for sheet in (report.sheets if report else _NUMBERS)}
    else:
        columns = report.columns[:_MOST_COLUMNS] if report else _NUMBERS
        choices = {column: f"Column {column}" if column.isdecimal() else column for column in columns}
        if name in ("weight", "time"):
            choices = {NO_COLUMN: "None", **choices}
        elif report and name not in report.used:
            choices = {}
        found = report.used.get(name, NO_COLUMN) if report else None
    if chosen and chosen not in choices:
        choices = {chosen: chosen, **choices}
    return {
        "data": [{"value": value, "label": label} for value, label in choices.items()],
        "placeholder": f"{choices[found]} (automatic)" if found in choices else "Automatic",
        "display": "block" if choices else "none",
    }


def report_card(reading: Reading) -> Component:
    network, report = reading.network, reading.report
    details = report.details
    if network.edges:
        links = (" – ".join(str(name)[:40] for name in network.names_of(link)) for link in network.links[:3])
        details.insert(0, f"First links: {'; '.join(links)}.")
    if network.nodes > LIVE_NODES or network.edges > LIVE_EDGES:
        details.append(
            f"The live graph draws up to {LIVE_NODES:,} nodes and {LIVE_EDGES:,} links, "
            "so you will see only the measures and charts."
        )
    return html.Div(
        [
            html.P(f"{report.name}: {report.format}"),
            html.Strong(report.size),
            html.Ul(list(map(html.Li, details))),
        ],
        className="report",
    )


def problem_note(sentence: str) -> Component:
    return html.P(sentence, className="problem", role="alert")


def network_lists(site: Site, visitor: str) -> list[Component]:
    def button(text: str, title: str, **props: Any) -> html.Button:
        label: dict[str, Any] = {"aria-label": f"{text} {title}"}
        return html.Button(text, className="button small", **props, **label)

    def row(key: str, title: str, about: str, action: str, *more: Component) -> html.Li:
        use = button(action, title, id={"opening": "use", "key": key})
        return html.Li([html.Div([title, html.Small(about)]), *more, use])

    def delete(key: str, title: str) -> Component:
        return dcc.ConfirmDialogProvider(
            button("Delete", title),
            id={"opening": "delete", "key": key},
            message=f"Delete {title}? Runs and links that start from it will stop working.",
        )

    known = [
        row(key, data.title, data.credit, "Open" if is_available(key, site.folder) else "Download")
        for key, data in DATASETS.items()
    ]
    own = [
        row(
            key,
            title or "Untitled",
            f"{counted(nodes, 'node')}, {counted(edges, 'link')}",
            "Open",
            delete(key, title),
        )
        for key, title, nodes, edges in site.shelf.uploads(visitor)
    ]
    return [
        html.Div([html.H3(heading), html.Ul(rows, className="networks")])
        for heading, rows in (("Well-known networks", known), ("Your networks", own))
        if rows
    ]
