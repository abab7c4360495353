"""The HTTP routes."""

import re
from collections.abc import Awaitable, Callable, Coroutine
from http import HTTPStatus
from typing import NamedTuple, TypeAlias
from urllib.parse import parse_qs, urlsplit

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from fivehundred_bots.levels import is_installed

from ..config import Config
from ..limits import QR_CODES, Accounts
from ..protocol.errors import Refusal
from ..protocol.transport import encode
from ..qr import qr_svg
from . import cookie, own_addresses
from .addresses import Addresses, Caller
from .files import ClientFiles, File
from .heads import accepts_gzip
from .refusals import require_websocket


class OpenSocket(NamedTuple):
    """The answer that accepts a websocket."""

    first_message: bytes | None = None


Answer: TypeAlias = Response | Coroutine[None, None, Response] | OpenSocket

_PAGES = ("/", "/how-to-play", "/history", "/review", "/tv", "/first-hand", "/you", "/daily", "/mistakes")
_INVITATION = re.compile(r"/[tc]/[^/]+(/[^/]*){0,2}")  # With `/tv`, and whatever a chat app took for part of the link.
_CLEAN_INVITATION = re.compile(r"/[tc]/[^/]+(/|/tv)?")
_TABLE_LINK = re.compile(r"https?://[!-~]{1,280}/[tc]/[A-Z0-9]{8}")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; manifest-src 'self'; "
    "base-uri 'self'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)


class Routes:
    def __init__(
        self, config: Config, addresses: Addresses, accounts: Accounts, fault: Callable[[], Awaitable[str | None]]
    ) -> None:
        self.files = ClientFiles(config.client_dir)
        self._prefix = urlsplit(config.public_url or "").path
        # With a public address, a proxy works even if it shows no sign of itself.
        self._serves_metrics = config.metrics_port is None and config.public_url is None
        self._addresses = addresses
        self._accounts = accounts
        self._fault = fault

    def respond(self, request: Request, caller: Caller) -> Answer:
        """Raises `Refused` for a websocket that cannot be opened."""
        path, _, query = request.path.partition("?")
        # A proxy may pass the sub-path on or strip it.
        if self._prefix and (path + "/").startswith(self._prefix + "/") and not self._is_route(path):
            path = path.removeprefix(self._prefix) or "/"
        if request.method not in ("GET", "HEAD"):
            return _response(request, HTTPStatus.METHOD_NOT_ALLOWED, _text("Only GET and HEAD are served."))
        if caller.tunnelled and request.headers.get_all("X-Forwarded-Proto") == ["http"]:
            return _to_https(request, caller.site)
        if path == "/ws":
            require_websocket(request, caller)
            return self._open_socket(query)
        if path == "/device":
            return _device(request)
        if path == "/caller":
            return _response(request, HTTPStatus.OK, _as_seen(request, caller))
        if path == "/healthz":
            return self._health(request)
        return _response(request, *self._answer(path, query, caller))

    def _open_socket(self, query: str) -> OpenSocket:
        """Tells a page from another build of the app which build this is, so that it reloads. Programs name none."""
        named = parse_qs(query).get("build")
        if named and self.files.build and named != [self.files.build]:
            return OpenSocket(encode({"type": "build", "build": self.files.build}))
        return OpenSocket()

    def _facts(self, caller: Caller) -> dict[str, str]:
        """What the page tells the app about this server. `server-facts.ts` reads it."""
        site, facts = caller.site, {"build": self.files.build or "", **self._addresses.facts_for(caller)}
        if not is_installed("expert"):
            facts["missing-level"] = "expert"
        if own_addresses.read().is_internal(site.partition("://")[2].partition(":")[0]):
            facts["internal-site"] = site
        return facts

    def _is_route(self, path: str) -> bool:
        return path in _PAGES[1:] or bool(_CLEAN_INVITATION.fullmatch(path)) or self.files.get(path) is not None

    def _answer(self, path: str, query: str, caller: Caller) -> tuple[HTTPStatus, File]:
        if path in _PAGES or _INVITATION.fullmatch(path):
            base = f"{self._prefix}/" if self._prefix else "../" * (path.count("/") - 1) or "./"
            if page := self.files.page(base, caller.site, self._facts(caller), invitation=path not in _PAGES):
                return HTTPStatus.OK, page
            return HTTPStatus.SERVICE_UNAVAILABLE, _text("The app has not been built. Run: make client")
        if file := self.files.get(path):
            return HTTPStatus.OK, file
        if path == "/metrics":
            if self._serves_metrics and caller.on_this_computer:
                return HTTPStatus.OK, _metrics()
            return HTTPStatus.NOT_FOUND, _text("Metrics are not served here. See --metrics-port.")
        if path == "/qr.svg":
            return self._qr_code(parse_qs(query).get("text", [""])[0], caller)
        return HTTPStatus.NOT_FOUND, _text("There is no such page.")

    def _qr_code(self, link: str, caller: Caller) -> tuple[HTTPStatus, File]:
        if not _TABLE_LINK.fullmatch(link):
            return HTTPStatus.BAD_REQUEST, _text("The text must be the link to a table or a club.")
        try:
            self._accounts.of(caller.address).admit(QR_CODES)
        except Refusal as refusal:
            return HTTPStatus.TOO_MANY_REQUESTS, _text(refusal.message)
        return HTTPStatus.OK, File("image/svg+xml", qr_svg(link), cache="private, max-age=86400")

    async def _health(self, request: Request) -> Response:
        fault = await self._fault()
        return _response(request, HTTPStatus.SERVICE_UNAVAILABLE if fault else HTTPStatus.OK, _text(fault or "ok"))


def respond_with_metrics(request: Request, caller: Caller) -> Response:
    """All that the separate metrics port serves."""
    if request.path.partition("?")[0] == "/metrics":
        return _response(request, HTTPStatus.OK, _metrics())
    return _response(request, HTTPStatus.NOT_FOUND, _text("Only /metrics is served here."))


def _device(request: Request) -> Response:
    """Set or renew the cookie. It is a request of its own, since WebKit may cap a cookie that comes with the page."""
    if (renewal := cookie.renewal(request.headers)) is None:
        return _response(request, HTTPStatus.FORBIDDEN, _text("Only the app's own page may ask for its cookie."))
    response = _response(request, HTTPStatus.OK, _text("ok"))
    response.headers["Set-Cookie"] = renewal
    return response


def _as_seen(request: Request, caller: Caller) -> File:
    """How this server sees the caller, for `fivehundred check`."""
    seen = {
        "site": caller.site,
        "address": caller.address,
        "forwarded_for": ",".join(request.headers.get_all("X-Forwarded-For")).partition(",")[0].strip(),
        "trusted_proxy": caller.proxied,
    }
    return File("application/json", encode(seen))


def _to_https(request: Request, site: str) -> Response:
    """For a guest who typed a tunnel's name alone, which Cloudflare also serves over plain HTTP."""
    response = _response(request, HTTPStatus.TEMPORARY_REDIRECT, _text(f"Five Hundred is at {site}"))
    response.headers["Location"] = site + (request.path if re.fullmatch(r"/[!-~]*", request.path) else "/")
    return response


def _metrics() -> File:
    return File(CONTENT_TYPE_LATEST, generate_latest())


def _text(message: str) -> File:
    return File("text/plain; charset=utf-8", f"{message}\n".encode())


def _response(request: Request, status: HTTPStatus, file: File) -> Response:
    gzipped = file.gzipped if accepts_gzip(request.headers) else None
    body = gzipped or file.body
    host = "".join(request.headers.get_all("Host"))
    # Safari 15.4 does not count a websocket to the same host as 'self'. WebKit mended that later, in bug 235873.
    own_socket = f" ws://{host} wss://{host}" if re.fullmatch(r"[\w.-]+(:\d+)?", host, re.ASCII) else ""
    headers = Headers(
        {
            "Content-Type": file.content_type,
            "Content-Length": str(len(body)),
            "Cache-Control": file.cache,
            "Content-Security-Policy": _POLICY + own_socket,
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Vary": "Accept-Encoding",
            "Connection": "close",
        }
    )
    if gzipped:
        headers["Content-Encoding"] = "gzip"
    if status is HTTPStatus.METHOD_NOT_ALLOWED:
        headers["Allow"] = "GET, HEAD"
    return Response(status, status.phrase, headers, body)
