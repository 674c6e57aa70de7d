import errno
import json
from contextlib import ExitStack

import pytest
from netsec_dashboard.components.playback import worker
from netsec_dashboard.components.playback.reel import Reel
from netsec_dashboard.components.playback.streams import FullError
from netsec_dashboard.components.site import Site


def first_chunk(site):
    site.compiled.set()
    with site.streams.open("ann", "stream") as stream:
        worker.work(site, stream, {"address": "nodes=30&seed=1"})
    return json.loads(site.streams.pull("ann", "stream", 0))


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (
            ZeroDivisionError("/secret/path"),
            "The worker failed. Nothing is lost: try again, or export the run.",
        ),
        (
            OSError(errno.ENOSPC, "No space left on device", "/secret/path"),
            "The server cannot use its data folder: No space left on device.",
        ),
    ],
)
def test_a_failed_worker_tells_its_viewer_plainly(fault, message, tmp_path, monkeypatch):
    def fail(*_):
        raise fault

    monkeypatch.setattr(Reel, "key_frame", fail)
    assert first_chunk(Site(tmp_path))["error"] == {"kind": "failed", "message": message, "problems": {}}


def test_newcomers_who_arrive_together_cannot_overfill_the_room(tmp_path):
    streams = Site(tmp_path).streams
    streams.max_viewers = 2
    with ExitStack() as room:
        first, second, third = (room.enter_context(streams.open(name, "stream")) for name in "abc")
        streams.admit(first)
        streams.admit(second)
        with pytest.raises(FullError):
            streams.admit(third)
        first.end()
        streams.admit(third)
