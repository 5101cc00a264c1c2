"""Where the server listens, and how it tells others to reach it."""

import errno
import io
import os
import socket
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from pathlib import Path
from typing import Self

import ifaddr
import segno

from companion.problems import Problem

LOOPBACK = "127.0.0.1"
# Containers, virtual machines and tunnels have private addresses that no phone can reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "vir", "vmnet", "vmware", "vbox", "hyper-v", "lxc", "lxd")
_TUNNELS = ("tun", "utun", "tap", "wg", "tailscale", "zt")


class Address:
    """Holds the listening socket. Raises Problem if it cannot be had."""

    def __init__(self, host: str | None, port: int, *, lan: bool) -> None:
        self._host = (host or ("0.0.0.0" if lan else LOOPBACK)).strip("[]")
        self.socket = _listen(self._host, port)
        self._bound = ip_address(self.socket.getsockname()[0])
        self.port: int = self.socket.getsockname()[1]
        self.reaches_phones = lan or not self._bound.is_loopback

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.socket.close()

    def here(self, key: str) -> str:
        """The link for this computer."""
        return self._link(LOOPBACK if self._bound.is_unspecified else self._host, key)

    def for_phones(self, key: str) -> list[str]:
        """Links for other devices, the likeliest first. Looked up anew, as a laptop changes networks."""
        hosts = lan_addresses(ifaddr.get_adapters()) if self._bound.is_unspecified else [self._host]
        return [self._link(host, key) for host in hosts]

    def is_on_a_network(self) -> bool:
        """Whether the first link for phones leads anywhere but to the device that opens it."""
        if self._bound.is_unspecified:
            return bool(lan_addresses(ifaddr.get_adapters()))
        return not self._bound.is_loopback

    def _link(self, host: str, key: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/?key={key}"


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    ranked = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL + _TUNNELS)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                ranked.append((virtual, not address.is_private, address.packed[0] != 192, str(address)))
    return [address for *_, address in sorted(ranked)]


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        place = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server(place, family=family, dualstack_ipv6=host == "::")
    except (socket.gaierror, ValueError) as error:
        raise Problem("Cannot listen on {host}: no such address.", host=host) from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Problem("Port {port} is in use. Choose another with --port.", port=port) from error
        cause = os.strerror(error.errno) if error.errno else error
        raise Problem(
            "Cannot listen on {host}, port {port}: {cause}.", host=host, port=port, cause=cause
        ) from error
    # Connections inherit this. Without it, the second of two small updates waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def announce(address: Address, key: str, folder: Path) -> None:
    here = address.here(key)
    print(f"Palace keeps its data in {folder}. Open this address, and stop with Ctrl+C:\n{here}")
    if address.reaches_phones:
        _for_phones(here, address.for_phones(key))
    sys.stdout.flush()


def _for_phones(here: str, links: list[str]) -> None:
    if not links:
        print("\nThis computer is on no network, so phones cannot reach it yet.")
        return
    print(f"\nOn your own phone, scan this:\n{qr_code(links[0], sys.stdout.encoding)}", end="")
    for link in links:
        if link != here:
            print(link)
    print("That is the host's key, and opens everything. For guests, tap Invite in the table's menu.")


def qr_code(link: str, encoding: str) -> str:
    """In block characters where the terminal has them, else in reversed spaces."""
    code, out = segno.make(link), io.StringIO()
    try:
        "█▀▄".encode(encoding)
    except UnicodeEncodeError:
        code.save(out, kind="ans", border=2)
    else:
        code.terminal(out, border=2, compact=True)
    return out.getvalue()
