"""Serving the site from one process, on this machine or for the home network."""

import errno
import logging
import socket
from ipaddress import ip_address

import ifaddr
from waitress.server import create_server

from rulespal.errors import UnavailableError
from rulespal.library import Library
from rulespal.web.app import create_app

EVERY_ADDRESS = "0.0.0.0"
THREADS = 8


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


def run(library: Library, listener: socket.socket) -> None:
    """Answer requests until interrupted."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    library.lookup.start(wait=False)
    app = create_app(library)
    create_server(app, sockets=[listener], threads=THREADS, ident="RulesPal").run()
