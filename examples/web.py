"""The front end inside a site of your own: `python examples/web.py`, then open the address.

It needs the `web` extra. If you only want to play, `ui.serve()` does so in one line.
"""

import argparse

import uvicorn
from fastapi import FastAPI

from boardrules import ui


def make_app(tables: ui.App) -> FastAPI:
    site = FastAPI(openapi_url=None)
    site.mount("/", ui.asgi(tables))  # Any path will do. On another host, name it in `hosts`.
    return site


app = make_app(ui.App(max_tables=100))

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    port = parser.parse_args().port
    print(f"Play at http://127.0.0.1:{port}/ and stop with Ctrl-C.", flush=True)
    uvicorn.run(app, host="127.0.0.1", port=port, log_level="warning", limit_concurrency=64)
