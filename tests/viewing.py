"""A viewer that talks to the server as the player does, and keeps what the frames say."""

import json
import re
import secrets
import time
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit


class Screen:
    """One pane, as its frames so far describe it. It fails on a frame that does not follow on."""

    def __init__(self):
        self.steps = []

    def apply(self, frame, pane=0):
        update = frame["panes"][pane]
        if "heading" in frame:
            self.heading, self.keys, self.colours, self.rows = frame["heading"], set(), {}, []
        added, removed = (set(update.get(name, ())) for name in ("added", "removed"))
        assert removed <= self.keys
        assert not added & self.keys
        self.keys ^= added | removed
        colours = update.get("colours", [])
        self.colours |= dict(zip(colours[::2], colours[1::2], strict=True))
        if "rows" in update:
            self.rows[update["keptRows"] :] = update["rows"]
            self.latest = update.get("latest", self.rows[-1])
        self.steps.append(frame["step"])

    @property
    def links(self):
        return {frozenset(divmod(key, len(self.colours))) for key in self.keys}


def links_of(network):
    return set(map(frozenset, network.links.tolist()))


class Viewer:
    def __init__(self, url):
        parts = urlsplit(url)
        self.connection, self.prefix = HTTPConnection(parts.hostname, parts.port, timeout=120), parts.path
        self.cookie, self.job, self.pull_seconds = "", None, []
        response, page = self.request("")
        self.cookie = response.headers["Set-Cookie"].partition(";")[0]
        self.end_id = json.loads(re.search(rb'id="_dash-config"[^>]*>(.*?)</script>', page)[1])["end_id"]
        self.callbacks = json.loads(self.request("_dash-dependencies")[1])

    def request(self, path, body=None, **headers):
        headers = {"Cookie": self.cookie, "Content-Type": "application/json", **headers}
        content = None if body is None else json.dumps(body)
        self.connection.request("GET" if body is None else "POST", self.prefix + path, content, headers)
        response = self.connection.getresponse()
        return response, response.read()

    def order(self, address, **order):
        """Start a stream in place of the previous one."""
        self.stream, self.cursor = secrets.token_hex(16), 0
        callback = next(callback for callback in self.callbacks if callback["background"])
        value = {"address": address, "stream": self.stream, **order}
        body = {
            "output": callback["output"],
            "outputs": [],
            "inputs": [{"id": "order", "property": "data", "value": value}],
            "changedPropIds": ["order.data"],
        }
        query = urlencode({"endId": self.end_id, **({"oldJob": self.job} if self.job else {})})
        self.job = json.loads(self.request(f"_dash-update-component?{query}", body)[1])["job"]

    def pull(self):
        """The next chunk that has frames or ends the stream."""
        while True:
            began = time.perf_counter()
            _, body = self.request(f"_frames/{self.stream}/{self.cursor}")
            self.pull_seconds.append(time.perf_counter() - began)
            chunk = json.loads(body)
            self.cursor += "frames" in chunk or "status" in chunk
            if chunk and "status" not in chunk:
                return chunk

    def watch(self, address, until, **order):
        """The screen at the first frame that is at a step or past it."""
        screen = Screen()
        self.order(address, **order)
        while True:
            for frame in self.pull()["frames"]:
                screen.apply(frame)
                if frame["step"] >= until:
                    return screen
