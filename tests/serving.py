"""The real server, in a process of its own, on loopback."""

import os
import re
import subprocess
import sys

COMMAND = [sys.executable, "-c", "from netsec_dashboard.components.command import main; main()"]


class Server:
    """`url` ends in a slash. Use it in a `with` block."""

    def __init__(self, folder, *options, port=0, environment=None):
        self.folder, self.options, self.port = folder, options, port
        self.environment = {**os.environ, "PYTHONUNBUFFERED": "1", **(environment or {})}
        self.start()

    def start(self):
        """After `kill`, on the same port."""
        arguments = ["serve", "--no-browser", "--port", str(self.port), "--data-dir", str(self.folder)]
        self.process = subprocess.Popen(
            [*COMMAND, *arguments, *self.options],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=self.environment,
        )
        for line in self.process.stdout:
            if found := re.search(r"is at (http://127\.0\.0\.1:(\d+)\S*)", line):
                self.url, self.port = found[1], int(found[2])
                return
        raise RuntimeError("The server did not start")

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
