"""What every request has to pass before it is routed, and the headers that every response carries."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from witsend.web.addresses import Addresses

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, browsers would also blank the Origin of our own writes.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app = app
        self._addresses = addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope["method"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, method: str, headers: Headers) -> Response | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._addresses.is_our_host(host):
            return PlainTextResponse("The table is not served at this address. See `witsend serve --help`.", 400)
        # Over plain HTTP on a LAN, browsers send no Sec-Fetch-Site. They do send Origin with every write.
        if (origin is not None or method not in ("GET", "HEAD")) and not self._addresses.is_our_origin(
            origin or "", host
        ):
            return PlainTextResponse("Only the table's own pages may ask for that.", 403)
        return None
