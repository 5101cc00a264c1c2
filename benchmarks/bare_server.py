"""The baseline app, served the plain way. As `palace` does, it prints its address, and sends this
computer its files uncompressed.
"""

import socket

import flet_web.fastapi
import uvicorn

from benchmarks.bare_app import main

if __name__ == "__main__":
    app = flet_web.fastapi.app(main, no_cdn=True)
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(uvicorn.Config(app, ws="websockets-sansio", log_level="error")).run([listener])
