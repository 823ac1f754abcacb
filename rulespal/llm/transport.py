"""One HTTP request, bounded in time and size.

It goes straight to the address given, through no proxy and after no redirect, so the key does too.
No error repeats what the other side sent, or a header of ours.
"""

import http.client
import socket
import ssl
import threading
from concurrent.futures import Future
from contextlib import closing, suppress
from urllib.parse import SplitResult

from rulespal.errors import UnavailableError

MAX_RESPONSE_BYTES = 256 * 1024


def post(
    url: SplitResult, headers: dict[str, str], body: bytes, seconds: float
) -> tuple[int, bytes]:
    """The response's status and body, within `seconds` however slowly they come."""
    call = _Call(url, seconds)
    threading.Thread(target=call.run, args=[headers, body], daemon=True).start()
    try:
        status, content = call.response.result(seconds)
    except TimeoutError:
        call.hang_up()
        raise UnavailableError("llm_slow", "The LLM took too long to reply.") from None
    except Exception as error:
        message = f"The LLM at {url.hostname} cannot be reached: {_cause(error)}."
        raise UnavailableError("llm_unreachable", message) from None
    if len(content) > MAX_RESPONSE_BYTES:
        message = f"The LLM's reply is larger than {MAX_RESPONSE_BYTES // 1024} KB."
        raise UnavailableError("llm_malformed", message)
    return status, content


class _Call:
    """Runs in a thread, since a socket's timeout bounds each read but neither their sum nor DNS."""

    def __init__(self, url: SplitResult, seconds: float) -> None:
        self.response: Future[tuple[int, bytes]] = Future()
        self._url, self._seconds = url, seconds
        self._socket: socket.socket | None = None
        self._abandoned = False

    def run(self, headers: dict[str, str], body: bytes) -> None:
        try:
            self.response.set_result(self._exchange(headers, body))
        except Exception as error:
            self.response.set_exception(error)

    def hang_up(self) -> None:
        """End the thread's wait, and tell the model to stop writing."""
        self._abandoned = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _exchange(self, headers: dict[str, str], body: bytes) -> tuple[int, bytes]:
        url = self._url
        kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        with closing(kind(url.netloc, timeout=self._seconds)) as connection:
            connection.connect()
            self._socket = connection.sock
            if self._abandoned:
                raise TimeoutError
            connection.request("POST", url._replace(scheme="", netloc="").geturl(), body, headers)
            with connection.getresponse() as response:
                return response.status, response.read(MAX_RESPONSE_BYTES + 1)


def _cause(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return "its certificate is not trusted"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return "it sent no HTTP response"
