"""Serving the site from one process, on this machine or for the home network."""

import errno
import os
import signal
import socket
import sys
import time
from ipaddress import ip_address
from typing import Any, NoReturn

import ifaddr
from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from rulespal.errors import UnavailableError
from rulespal.importing.limits import MAX_UPLOAD_BYTES
from rulespal.library import Library
from rulespal.web import intake, logs
from rulespal.web.app import create_app

EVERY_ADDRESS = "0.0.0.0"
THREADS = 8
# Each phone holds a connection or two open. macOS lets a process have only 256 files.
CONNECTIONS = 180 if sys.platform == "darwin" else 500
IDLE_SECONDS = 30
MAX_HEADER_BYTES = 32 * 1024
STOPPING_SECONDS = 10


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Choose another with --port."
            raise UnavailableError("port_in_use", message) from error
        message = f"Cannot listen on {host}, port {port}: {error.strerror or error}."
        raise UnavailableError("cannot_listen", message) from error


def local_url(listener: socket.socket) -> str:
    """The address that a browser on this machine opens."""
    host, port = listener.getsockname()[:2]
    host = {EVERY_ADDRESS: "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def home_network_address() -> str:
    """This machine's likeliest address on the home network.

    Routers mostly hand out 192.168.x.x, then 10.x.x.x; containers and VPNs take the others.
    """
    addresses = [
        ip_address(entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    if not usable:
        raise UnavailableError("no_network", "This machine is not on a network.")
    return max(usable, key=lambda each: (each.startswith("192.168."), each.startswith("10.")))


def run(library: Library, listener: socket.socket) -> NoReturn:
    """Answer requests until SIGTERM or Ctrl+C, finish those that have begun, and exit."""
    logs.log_to_stderr()
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, frame: signals.append(number))
    library.lookup.start(wait=False)
    server = _Waitress(create_app(library), listener)
    while not signals:
        server.turn()
    server.stop_listening()
    deadline = time.monotonic() + STOPPING_SECONDS
    while len(signals) == 1 and time.monotonic() < deadline and server.wind_down():
        server.turn()
    library.database.settle()
    os._exit(0)  # Python's own shutdown aborts if a thread is still loading or running the model


class _Waitress:
    """Run a turn at a time, since its own loop would stop with replies still unsent."""

    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self._sockets: dict[int, Any] = {}
        server: Any = create_server(
            app,
            self._sockets,
            sockets=[listener],
            threads=THREADS,
            ident="RulesPal",
            connection_limit=CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=IDLE_SECONDS // 3,
            max_request_header_size=MAX_HEADER_BYTES,
            max_request_body_size=MAX_UPLOAD_BYTES,
            clear_untrusted_proxy_headers=False,  # the app decides, so that every server agrees
        )
        server.channel_class = intake.channel_for(app)
        self._server = server

    def turn(self, seconds: float = 0.2) -> None:
        wasyncore.loop(seconds, use_poll=True, map=self._sockets, count=1)

    def stop_listening(self) -> None:
        self._server.del_channel()
        self._server.socket.close()
        self.turn(0)  # to read what has arrived

    def wind_down(self) -> bool:
        """Close each connection that has no request under way, and say whether any is left."""
        for channel in self._server.active_channels.values():
            if not (channel.request or channel.requests or channel.total_outbufs_len):
                channel.will_close = True
        return bool(self._server.active_channels)
