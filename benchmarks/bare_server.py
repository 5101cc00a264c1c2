"""The baseline app, served the plain way. It prints its address, as `palace` does."""

import socket

import flet_web.fastapi
import uvicorn
from starlette.middleware.gzip import GZipMiddleware

from benchmarks.bare_app import main

if __name__ == "__main__":
    app = flet_web.fastapi.app(main, no_cdn=True)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(uvicorn.Config(app, ws="websockets-sansio", log_level="error")).run([listener])
