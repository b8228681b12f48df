"""How a phone finds the table: this machine's addresses in its local networks, as QR codes."""

import io
from ipaddress import IPv4Address, IPv4Network

import ifaddr
import segno

from shrine_ai._base.errors import ShrineError

# Those that the internet cannot reach, with the likeliest for a home's Wi-Fi first.
_LOCAL_NETWORKS = tuple(
    map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10"))
)


def local_addresses() -> list[str]:
    """The likeliest to be a phone's network comes first."""
    own = {ip.ip for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)}
    found = [it for net in _LOCAL_NETWORKS for it in sorted(own) if IPv4Address(it) in net]
    if not found:
        raise ShrineError("--phone needs a local network, and this machine has no address in one")
    # Where this machine is the first host, it mostly routes for its own containers.
    return sorted(found, key=lambda address: address.endswith(".1"))


def qr_lines(text: str) -> list[str]:
    """To be shown light on dark."""
    drawn = io.StringIO()
    segno.make_qr(text).terminal(drawn, compact=True)
    return drawn.getvalue().splitlines()
