"""A loopback TCP relay that stands in for a phone's Wi-Fi."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = set()
        self._lock = threading.Lock()
        self._offline = False
        self._flowing = threading.Event()
        self._flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def through(self, url):
        """The same address, by way of the relay."""
        return urlsplit(url)._replace(netloc=f"127.0.0.1:{self.port}").geturl()

    def cut(self, *, stay_offline=False):
        """Drop every connection. New ones get through at once, or after `restore()`."""
        with self._lock:
            self._offline = stay_offline
            dropped, self._sockets = self._sockets, set()
        for each in dropped:
            _hang_up(each)

    def restore(self):
        self._offline = False

    def hold(self):
        """Keep back what the server sends. What the phone sends still arrives."""
        self._flowing.clear()

    def release(self):
        self._flowing.set()

    def close(self):
        self.cut(stay_offline=True)
        self.release()
        _hang_up(self._listener)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=(phone,), daemon=True).start()

    def _carry(self, phone):
        with phone, suppress(OSError), socket.create_connection(("127.0.0.1", self._server_port)) as server:
            with self._lock:
                if self._offline:
                    return
                self._sockets |= {phone, server}
            upstream = threading.Thread(target=_copy, args=(phone, server, lambda: None), daemon=True)
            upstream.start()
            _copy(server, phone, self._flowing.wait)
            upstream.join()
            with self._lock:
                self._sockets -= {phone, server}


def _copy(source, target, wait):
    with suppress(OSError):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(1 << 16):
            wait()
            target.sendall(data)
    _hang_up(source)
    _hang_up(target)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
