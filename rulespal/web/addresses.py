"""Who a request is from, and whom it is for: the proxy that we believe, and our own names."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request
from werkzeug.middleware.proxy_fix import ProxyFix

from rulespal.settings import Settings
from rulespal.web.errors import json_failure

_HOME_DOMAINS = ("local", "lan", "home.arpa")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::[0-9]{1,5})?", re.ASCII)


def install(app: Flask, settings: Settings) -> None:
    names = _own_names(settings)
    if settings.proxy:
        app.wsgi_app = _behind_proxy(app.wsgi_app, settings)  # type: ignore[assignment]

    @app.before_request
    def refuse_other_hosts() -> Response | None:
        """Or another site could point its own name at us, and read us through a visitor's browser.

        That takes a name, so every bare address is welcome.
        """
        name = _name_in(request.host)
        if name in names or as_address(name):
            return None
        message = "This site doesn't go by that name. Its owner can add it to RULESPAL_HOSTS."
        return json_failure(400, "unknown_host", message)


def as_address(text: str | None) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text or "")
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def _own_names(settings: Settings) -> frozenset[str]:
    machine = socket.gethostname()
    short = machine.partition(".")[0]
    at_home = (f"{short}.{domain}" for domain in _HOME_DOMAINS)
    given = (settings.url.partition("://")[2], *settings.hosts)
    return frozenset(map(_name_in, ("localhost", machine, short, *at_home, *given))) - {""}


def _name_in(host: str) -> str:
    found = _HOST.fullmatch(host.lower())
    return (found[1] or found[2]) if found else ""


def _behind_proxy(direct: WSGIApplication, settings: Settings) -> WSGIApplication:
    forwarded = ProxyFix(direct, x_for=1, x_proto=1, x_host=1)

    def app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer = as_address(environ.get("REMOTE_ADDR"))
        believed = peer and any(peer in network for network in settings.proxy)
        return (forwarded if believed else direct)(environ, start_response)

    return app
