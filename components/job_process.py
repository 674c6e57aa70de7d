"""The far side of `jobs`: an order comes on standard input, and reports leave on standard output."""

import _thread
import contextlib
import os
import pickle
import signal
import sys
import threading
import traceback
from typing import Any

from netsec_core.errors import InputError
from netsec_core.experiments.workers import give_way

from .problems import sentence_for

__all__: list[str] = []


def _interrupt_when_orders_end(orders: int) -> None:
    os.read(orders, 1)
    _thread.interrupt_main()


def _main() -> None:
    give_way()
    # A server started in the background ignores interrupts, and its children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Both pipes move out of the way of anything that the work prints or starts.
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def report(*message: Any) -> None:
        reports.write(pickle.dumps(message))
        reports.flush()

    try:
        function, arguments = pickle.load(orders)
        threading.Thread(target=_interrupt_when_orders_end, args=(orders.fileno(),), daemon=True).start()
        report("done", function(*arguments, progress=lambda *values: report("progress", values)))
    except Exception as error:
        if not isinstance(error, InputError | OSError):
            traceback.print_exc(file=sys.stderr)
        report("failed", sentence_for(error))
    finally:
        # Left to the interpreter's exit, a pipe to a dead server would print a complaint.
        reports.close()


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            _main()
        finally:
            # The server ends the orders as soon as it has the result, while this process is still leaving.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
