"""The frame-rate baseline: a live network as Dash's tutorials would build it.

A background callback sends all elements and the whole figure through `set_progress`. Its model is
random rewiring, which costs nothing, so only the showing is measured. Arguments: nodes, links, port, cache.
"""

import itertools
import sys
import time

import dash
import dash_cytoscape
import diskcache
import numpy as np
import waitress

NODES, LINKS, PORT = map(int, sys.argv[1:4])
chance = np.random.default_rng(1)
places, links = chance.uniform(0, 600, (NODES, 2)), chance.integers(NODES, size=(LINKS, 2))


def elements() -> list[dict]:
    return [
        *(
            {"data": {"id": str(node)}, "position": {"x": x, "y": y}}
            for node, (x, y) in enumerate(places.tolist())
        ),
        *(
            {"data": {"id": f"{age}:{one}:{other}", "source": str(one), "target": str(other)}}
            for age, (one, other) in enumerate(links.tolist())
        ),
    ]


network = dash_cytoscape.Cytoscape(
    id="network",
    elements=elements(),
    layout={"name": "preset"},
    style={"width": 700, "height": 650},
    stylesheet=[
        {"selector": "node", "style": {"width": 8, "height": 8}},
        {"selector": "edge", "style": {"width": 1, "curve-style": "haystack"}},
    ],
)
traces = dash.dcc.Graph(id="traces", style={"width": 500, "height": 650})
app = dash.Dash(background_callback_manager=dash.DiskcacheManager(diskcache.Cache(sys.argv[4])))
app.layout = [
    dash.html.Button("Play", id="play"),
    dash.html.Span(0, id="step"),
    dash.html.Div([network, traces], style={"display": "flex"}),
]


@app.callback(
    dash.Input("play", "n_clicks"),
    progress=[
        dash.Output(network, "elements"),
        dash.Output(traces, "figure"),
        dash.Output("step", "children"),
    ],
    background=True,
    interval=100,
    prevent_initial_call=True,
)
def play(set_progress, _clicks):
    measures = []
    for step in itertools.count(1):
        links[chance.integers(LINKS, size=6)] = chance.integers(NODES, size=(6, 2))
        places[:] += chance.uniform(-1, 1, places.shape)
        measures.append(chance.random(4))
        data = [
            {"y": column, "yaxis": f"y{row}"} for row, column in enumerate(np.transpose(measures).tolist(), 1)
        ]
        set_progress((elements(), {"data": data, "layout": {"grid": {"rows": 4, "columns": 1}}}, step))
        time.sleep(1 / 60)


if __name__ == "__main__":
    server = waitress.create_server(app.server, host="127.0.0.1", port=PORT)
    print(server.effective_port, flush=True)
    server.run()
