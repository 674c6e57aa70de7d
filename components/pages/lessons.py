"""The Lessons page: the list, or with `?lesson=NAME&page=2` a lesson beside its live model."""

import json
from typing import Any
from urllib.parse import parse_qsl, urlencode

from dash import Dash, Input, Output, html
from dash.development.base_component import Component

from netsec_core.files.datasets import DATASETS

from ..lessons.lesson import Lesson
from ..lessons.library import Entry, entries
from ..site import Site
from ..stage import module_call, workbench
from . import Page

__all__ = ["PAGE"]

_PATH = "lessons"
_OPEN = "netsec serve --host 0.0.0.0"


def _layout(site: Site, query: str) -> Component:
    offered, wanted = entries(site.folder), dict(parse_qsl(query)).get("lesson")
    ready = {entry.name: entry.lesson for entry in offered if entry.lesson and not entry.to_fetch}
    if wanted not in ready:
        return _list(site, offered, wanted)
    # All of them, so that going on to the next lesson does not leave the full screen.
    course = [_for_player(name, lesson) for name, lesson in ready.items()]
    facts: dict[str, Any] = {
        "aria-label": "The lesson",
        "data-lessons": json.dumps(course),
        "data-explore": site.path(),
        "data-list": site.path(_PATH),
    }
    return html.Div(workbench(site, html.Section(className="lesson", **facts)), id="lessons-lesson")


def _for_player(name: str, lesson: Lesson) -> dict[str, Any]:
    """See `Lesson` in `assets/player/lesson_card.js`."""
    pages = [
        {
            **{
                key: getattr(page, key) for key in ("title", "text", "question", "choices", "right", "answer")
            },
            "address": page.setting.query,
            "until": page.setting.until._asdict(),
            "chart": page.setting.chart,
        }
        for page in lesson.pages
    ]
    return {"name": name, "title": lesson.title, "pages": pages}


def _list(site: Site, offered: list[Entry], wanted: str | None) -> html.Div:
    ours, theirs = ([entry for entry in offered if entry.built_in == kind] for kind in (True, False))
    refusal = None
    if wanted is not None:
        known = any(entry.name == wanted for entry in offered)
        reason = "cannot be opened yet; its card says why" if known else "is not on this server"
        refusal = html.P(f"That lesson {reason}.", className="problem", role="alert")
    return html.Div(
        [
            html.H1("Lessons"),
            html.P(
                "Read a few sentences, commit to a prediction, and let the live model answer.",
                className="lead",
            ),
            refusal,
            html.Ol([_card(site, entry) for entry in ours], className="lesson-list numbered"),
            html.H2("From your lecturer") if theirs else None,
            html.Ul([_card(site, entry) for entry in theirs], className="lesson-list") if theirs else None,
            _for_lecturers(site, ours[0]),
        ],
        className="essay",
    )


def _card(site: Site, entry: Entry) -> html.Li:
    lesson = entry.lesson
    if lesson is None:
        return html.Li([html.B("This lesson has a mistake"), html.P(entry.problem, className="problem")])
    link = html.A(lesson.title, href=site.path(f"{_PATH}?{urlencode({'lesson': entry.name})}"))
    pages = len(lesson.pages)
    notes = [_how_to_fetch(site, name) for name in entry.to_fetch]
    return html.Li(
        [
            html.B(lesson.title if entry.to_fetch else link),
            html.P(lesson.summary),
            *(notes or [html.P(f"{pages} prediction{'s' * (pages != 1)}", className="muted")]),
        ]
    )


def _how_to_fetch(site: Site, name: str) -> html.P:
    return html.P(
        [
            f"Needs a download first: {DATASETS[name].title}. Run ",
            html.Code(f"netsec fetch {name}"),
            ", or use “Open a network” on ",
            html.A("Explore", href=site.path()),
            " to download it or to open your own copy. Then reload this page.",
        ],
        className="to-fetch",
    )


def _for_lecturers(site: Site, example: Entry) -> html.Div:
    import segno

    code = None
    joining: list[str | Component] = [
        "For students to follow on their phones, start with ",
        html.Code(_OPEN),
        ".",
    ]
    if site.share_url:
        address = site.share_url + _PATH
        picture = segno.make_qr(address).svg_data_uri(light="white")
        code, joining = html.Img(src=picture, alt=f"QR code of {address}"), ["Follow at ", html.B(address)]
    own: list[str | Component] = [
        "To add a lesson, put a Markdown file ",
        html.A("like this one", href=site.path(f"assets/lessons/{example.path.name}"), download="lesson.md"),
        " in the folder that ",
        html.Code("netsec lessons"),
        " names.",
    ]
    keys = "In a lesson, F fills the screen, and a clicker or the arrow keys go from question to answer."
    advice = html.Div([html.H2("In the classroom"), html.P(joining), html.P(keys), html.P(own)])
    return html.Div([code, advice], className="classroom")


def _register(app: Dash, site: Site) -> None:
    app.clientside_callback(
        f"() => {{ {module_call(site, 'lesson', 'lesson()')}; return dash_clientside.no_update; }}",
        Output("lessons-lesson", "key"),  # Dash calls nothing without an output when a page appears.
        Input("lessons-lesson", "id"),
    )


PAGE = Page(_PATH, "Lessons", 10, _layout, _register)
