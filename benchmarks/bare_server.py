"""The baseline app, served the plain way. As `palace` does, it prints its address, and sends this
computer its files uncompressed. With --one-thread Flutter draws on one thread, as it does for Palace.
"""

import socket
import sys

import flet_web.fastapi
import uvicorn

from benchmarks.bare_app import main


async def _not_isolated(request, call_next):
    response = await call_next(request)
    del response.headers["Cross-Origin-Embedder-Policy"]
    return response


if __name__ == "__main__":
    app = flet_web.fastapi.app(main, no_cdn=True)
    if "--one-thread" in sys.argv:
        app.middleware("http")(_not_isolated)
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(uvicorn.Config(app, ws="websockets-sansio", log_level="error")).run([listener])
