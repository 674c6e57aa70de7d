"""The `netsec` console script: the core's commands, and those that need the page."""

import sys

from netsec_core.cli.main import COMMANDS, Command, run_command_line

__all__ = ["main"]

SERVE = Command(f"{__package__}.serve", "Open the dashboard. This is the default.")
TAKEAWAY = Command(f"{__package__}.takeaway_command", "Write a saved run as a web page that plays offline.")
LESSONS = Command(f"{__package__}.lessons.command", "Check lessons, and that what they foretell happens.")


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")):
        arguments = ["serve", *arguments]
    run_command_line({"serve": SERVE, **COMMANDS, "takeaway": TAKEAWAY, "lessons": LESSONS}, arguments)
