"""Play in the browser: `python examples/web.py`, then open the address that it prints.

It needs the `web` extra, and no network. To offer a game of your own, give `ui.App` its class.
"""

import argparse

import uvicorn
from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from boardrules import ui


def make_app(tables: ui.App) -> FastAPI:
    app = FastAPI(openapi_url=None)
    # This and the test of the content type keep other sites' pages from using the server.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])

    @app.post("/api")
    async def api(request: Request) -> JSONResponse:
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return JSONResponse({"error": "send the request as application/json"}, 415)
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > tables.max_size:
                break  # `handle` will refuse it.
        status, reply = await run_in_threadpool(tables.handle, bytes(body))  # A bot may think.
        return JSONResponse(reply, status)

    app.mount("/", StaticFiles(directory=ui.FRONT_END, html=True))
    return app


app = make_app(ui.App(max_tables=100))

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    port = parser.parse_args().port
    print(f"Play at http://127.0.0.1:{port}/ and stop with Ctrl-C.", flush=True)
    uvicorn.run(app, host="127.0.0.1", port=port, log_level="warning", limit_concurrency=64)
