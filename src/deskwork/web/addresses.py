"""Which addresses the live web may reach. Pure: names are resolved by the caller."""

import re
from collections.abc import Collection, Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from deskwork.errors import BadInput

_GLOBAL_UNICAST = ip_network("2000::/3")
_TRANSLATED = ip_network("64:ff9b::/96")
# Python calls these public, in some releases or in all. The first two hold the metadata services of clouds.
_ALSO_PRIVATE = tuple(map(ip_network, ("192.0.0.0/24", "168.63.129.16/32", "192.88.99.0/24", "2001::/23", "3fff::/20")))
_ALLOWANCE = re.compile(r"(?P<host>[\w-]+(?:\.[\w-]+)*\.?|\[[0-9a-f:.]+\])(?::(?P<port>\d{1,5}))?")


def refusal(host: str, port: int, addresses: Iterable[str], allowed: Collection[str]) -> str:
    """Why a host that resolves to these addresses may not be reached. Empty if it may.

    One address that is not public is enough, since a name can be made to give several.
    """
    if is_allowed(host, port, allowed):
        return ""
    kinds = filter(None, (_kind(ip_address(address)) for address in addresses))
    return next((f"{host} has a {kind} address" for kind in kinds), "")


def is_allowed(host: str, port: int, allowed: Collection[str]) -> bool:
    """Whether `--allow-host` names it."""
    return (name := _spelling(host)) in allowed or f"{name}:{port}" in allowed


def parse_allowance(text: str) -> str:
    """What follows `--allow-host`, in the one spelling that `refusal` knows."""
    try:
        found = _ALLOWANCE.fullmatch(text.strip().lower())
        if found and int(found["port"] or 1) in range(1, 1 << 16):
            name = _spelling(found["host"].encode("idna").decode())
            return f"{name}:{int(found['port'])}" if found["port"] else name
    except UnicodeError:
        pass
    raise BadInput(f"--allow-host takes one host's name, such as wiki.internal or wiki.internal:8443, not {text!r}")


def _spelling(host: str) -> str:
    name = host.lower().strip("[]").removesuffix(".")
    return f"[{name}]" if ":" in name else name


def _kind(address: IPv4Address | IPv6Address) -> str:
    """Empty for a public address."""
    if isinstance(address, IPv6Address):
        translated = IPv4Address(int(address) & 0xFFFFFFFF) if address in _TRANSLATED else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return _kind(inner)
    if address.is_loopback or address.is_unspecified:
        return "loopback"
    if address.is_link_local:
        return "link-local"
    routed = address.is_global and not address.is_multicast and (address.version == 4 or address in _GLOBAL_UNICAST)
    return "" if routed and not any(address in network for network in _ALSO_PRIVATE) else "private"
