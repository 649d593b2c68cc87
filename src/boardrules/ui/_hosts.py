"""The front end on a web server and in a notebook. Each needs its extra only when it is called."""

import contextlib
import secrets
import socket
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from boardrules.bots import Bot
from boardrules.core._checks import check_type, check_whole
from boardrules.core._extras import needs_extra
from boardrules.core._protocol import Rules
from boardrules.records import Record
from boardrules.ui._app import FRONT_END, App
from boardrules.ui._table import Table

if TYPE_CHECKING:
    from starlette.types import ASGIApp

    from boardrules.ui._widget import TableWidget

# A system's own table of types may be wrong, and a browser then refuses to run the scripts.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def serve(
    games: Iterable[type] | Mapping[str, type] | None = None,
    *,
    house_rules: Iterable[type] | Mapping[str, type] = (),
    port: int = 8000,
) -> None:
    """Serve the front end to this machine alone, until Ctrl-C. It needs the `web` extra.

    Args:
        games: The rules classes on offer, or a mapping from names to them. By default `games()`.
        house_rules: Classes of house rules to offer beside the ready-made ones.
        port: The port on 127.0.0.1, or 0 for any that is free. The address is printed.

    Raises:
        OSError: If the port is in use.

    Examples:
        >>> from boardrules.games import tortuga
        >>> serve([tortuga.Rules])  # doctest: +SKIP
        Play at http://127.0.0.1:8000/ and stop with Ctrl-C.
    """
    with needs_extra("web", package="uvicorn", feature="boardrules.ui.serve"):
        import uvicorn

    site = asgi(App(games, house_rules=house_rules))
    # By default uvicorn would replace the logging of the program that calls this.
    server = uvicorn.Server(uvicorn.Config(site, log_config=None, limit_concurrency=64))
    with socket.create_server(("127.0.0.1", check_whole("port", port, 0, 65_535))) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        print(f"Play at {address} and stop with Ctrl-C.", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])


def asgi(app: App, *, hosts: Sequence[str] = ("127.0.0.1", "localhost")) -> "ASGIApp":
    """Make an ASGI application of the front end, to run or to mount. It needs the `web` extra.

    It takes only JSON, and only under the names in `hosts`, so other sites' pages cannot use it.

    Examples:
        >>> from fastapi import FastAPI
        >>> FastAPI().mount("/play", asgi(App()))
    """
    with needs_extra("web", package="starlette", feature="The web page"):
        from starlette.concurrency import run_in_threadpool
        from starlette.middleware.trustedhost import TrustedHostMiddleware
        from starlette.requests import Request
        from starlette.responses import FileResponse, JSONResponse, Response
        from starlette.routing import Route, Router

    check_type("app", app, App, "a ui.App")
    files = {path.name: path for path in FRONT_END.iterdir() if path.suffix in _TYPES}

    async def api(request: Request) -> Response:
        kind, _, _ = request.headers.get("content-type", "").partition(";")
        if kind.strip().lower() != "application/json":
            return JSONResponse({"error": "send the request as application/json"}, 415)
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > app.max_size:
                break  # `handle` will refuse it.
        status, reply = await run_in_threadpool(app.handle, bytes(body))  # A bot may think.
        return JSONResponse(reply, status)

    async def file(request: Request) -> Response:
        path = files.get(request.path_params["name"] or "index.html")
        if path is None:
            return Response(status_code=404)
        fresh = {"Cache-Control": "no-cache"}  # Scripts of two versions must not be mixed.
        return FileResponse(path, media_type=_TYPES[path.suffix], headers=fresh)

    routes = [Route("/api", api, methods=["POST"]), Route("/{name:path}", file)]
    return TrustedHostMiddleware(Router(routes), allowed_hosts=hosts)


def widget(
    rules: Rules[Any] | Record[Any],
    seats: Iterable[Bot[Any, Any] | None],
    *,
    seed: int | None = None,
) -> "TableWidget":
    """Make a table to play at in a notebook. It needs the `widget` extra.

    The widget's `table` is the `Table` as it stands, so `table.record` is the game so far.

    Args:
        rules: The game, or a `Record` to go on from.
        seats: For each player, `None` for a person, or a bot.
        seed: Decides chance and the bots' choices. By default it is random.

    Examples:
        >>> from boardrules.games import tortuga
        >>> from boardrules.ui import LEVELS
        >>> game = widget(tortuga.Rules(), [None, LEVELS["normal"]])  # End a cell with `game`.
        >>> game.table.record.notations
        ()
    """
    from boardrules.ui._widget import TableWidget

    seed = secrets.randbits(128) if seed is None else seed
    return TableWidget(Table(rules, seats, seed=seed, autoplay=False))
