"""Where the table can be reached, which is also the allow-list of hosts and origins."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr

from witsend.core.errors import InvalidInput, quoted

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8413


@dataclass
class Addresses:
    port: int
    lan: tuple[str, ...] = ()
    """This computer's names on the local network, the likeliest first. Empty while phones may not join."""
    public: str = ""
    """The origin of a tunnel or proxy that leads here."""

    @property
    def local(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def for_others(self) -> list[str]:
        """The origins that another device may be able to reach."""
        return [*filter(None, [self.public]), *(f"http://{host}:{self.port}" for host in self.lan)]

    def is_our_host(self, host: str) -> bool:
        """Any port will do, so that a forwarded one works. It is the name that a hostile page could point at us."""
        name, _, port = host.lower().partition(":")
        names = (LOOPBACK, "localhost", *self.lan, urlsplit(self.public).hostname)
        return name in names and (not port or port.isdecimal())

    def is_our_origin(self, origin: str, host: str) -> bool:
        return bool(origin) and origin in (f"http://{host}", self.public)


def lan_addresses() -> tuple[str, ...]:
    """Home routers mostly hand out 192.168.*, and containers and virtual machines mostly take 172.*."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    usable.sort(key=lambda address: ({192: 0, 10: 1, 172: 3}.get(address.packed[0], 2), address))
    return tuple(map(str, usable))


def lan_name() -> str:
    """The name that multicast DNS gives this computer."""
    return f"{socket.gethostname().lower().partition('.')[0]}.local"


def listen_on(address: str, port: int) -> socket.socket:
    listener = socket.create_server((address, port))
    # Connections inherit this. Without it, a small update can be held back for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def read_origin(typed: str) -> str:
    scheme, _, host = typed.strip().lower().rstrip("/").partition("://")
    if scheme not in ("http", "https") or not host or set(host) & set("/?#@[] "):
        raise InvalidInput(f"{quoted(typed)} is not the address of a site. Give one like https://table.example.org.")
    return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}"
