"""`netsec serve`."""

import errno
import gc
import ipaddress
import logging
import socket
import tempfile
import webbrowser
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import psutil
import typer

from netsec_core.errors import InputError
from netsec_core.files.data_folder import data_folder, make_private

__all__ = ["app"]

app = typer.Typer(add_completion=False)


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 opens it to the room.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8050,
    public_url: Annotated[
        str | None,
        typer.Option(envvar="NETSEC_PUBLIC_URL", help="The address behind a proxy or in a container."),
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(help="Where uploads, sweeps and the cache are kept.")
    ] = None,
    max_viewers: Annotated[
        int | None, typer.Option(min=1, help="How many may watch at once before newcomers wait.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Open the dashboard."""
    if public_url and not _is_web_address(public_url):
        raise InputError("--public-url must be a plain web address, such as https://example.org/netsec/.")
    folder = _writable(data_folder(data_dir))
    listener = _listen(host, port)
    address, port = listener.getsockname()[:2]
    own_url, room_url = _urls(address, port)

    # Only now, so that a mistake in the options is reported at once. Imports leave next to no garbage,
    # and looking for it would take a fifth of their time.
    gc.disable()
    import waitress

    from netsec_core.warm_up import is_compiled

    from .dashboard import create_dashboard
    from .guards import MAX_REQUEST_BYTES
    from .site import Site

    if not is_compiled():
        typer.echo("Compiling the models. This happens once; the page opens meanwhile.")
    site = Site(folder, public_url, room_url)
    site.streams.max_viewers = max_viewers or site.streams.max_viewers
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = waitress.create_server(
        create_dashboard(site).server,
        sockets=[listener],
        url_prefix=site.prefix.rstrip("/"),
        threads=site.streams.max_viewers + 16,
        connection_limit=500,
        max_request_body_size=MAX_REQUEST_BYTES,
        asyncore_use_poll=True,
    )
    gc.freeze()
    gc.enable()
    own_url += site.prefix[1:]
    typer.echo(f"netsec is at {own_url}  (Ctrl-C stops it)")
    if site.share_url:
        typer.echo(f"Others reach it at {site.share_url}")
    if browser:
        webbrowser.open(own_url)
    server.run()
    site.streams.end_all()
    typer.echo("Stopped.")


def _is_web_address(url: str) -> bool:
    parts = urlsplit(url)
    plain = not set(url) & set("\"'<>\\?# ")
    return plain and parts.scheme in ("http", "https") and bool(parts.hostname)


def _writable(folder: Path) -> Path:
    try:
        tempfile.TemporaryFile(dir=make_private(folder)).close()
    except OSError as error:
        raise InputError(
            f"Cannot write to the data folder {folder}: {error.strerror}. Choose another with --data-dir."
        ) from None
    return folder


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is taken, perhaps by netsec itself. Choose another with --port."
            ) from None
        raise InputError(f"Cannot listen on {host}: {error.strerror}.") from None


def _urls(address: str, port: int) -> tuple[str, str | None]:
    """Where this computer reaches the server, and where others do."""

    def url(host: str) -> str:
        return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

    bound = ipaddress.ip_address(address)
    if bound.is_unspecified:
        return url("127.0.0.1" if bound.version == 4 else "::1"), url(_room_address())
    return url(address), None if bound.is_loopback else url(address)


def _room_address() -> str:
    """This computer's address on a real network, rather than on one for containers or a VPN."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (
            name.lower().startswith(
                ("docker", "br-", "veth", "vir", "vm", "vbox", "tun", "utun", "tail", "wg")
            ),
            entry.address,
        )
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up
        and entry.family == socket.AF_INET
        and not entry.address.startswith(("127.", "169.254."))
    ]
    return str(min(found, key=lambda item: item[0])[1]) if found else socket.gethostname()
