"""The socket that players connect to, the name by which they find it, and the key by which they know it."""

import fcntl
import hashlib
import os
import socket
from base64 import b64decode, b64encode
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from campaigns.saves import disk
from engine.refusal import Refusal
from engine.text import clean
from tui.ssh.invitations import write_private

_GET_INTERFACE_ADDRESS = 0x8915  # Linux's SIOCGIFADDR.


class HostKey(NamedTuple):
    private: bytes
    fingerprint: str


def host_key(path: Path) -> HostKey:
    """Returns the host key, which is made on first use. That takes far less time than importing asyncssh does."""
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives import serialization as forms
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    if not path.exists():
        made = Ed25519PrivateKey.generate()
        write_private(path, made.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.OpenSSH, forms.NoEncryption()))
    try:
        private = path.read_bytes()
        public = forms.load_ssh_private_key(private, password=None).public_key()
    except (OSError, ValueError, TypeError, UnsupportedAlgorithm):
        raise Refusal(
            f"The host key {path.parent.name}/{path.name} in the data directory cannot be read."
            " Delete it to get a new one; the players' ssh will then warn that the key has changed"
        ) from None
    blob = b64decode(public.public_bytes(forms.Encoding.OpenSSH, forms.PublicFormat.OpenSSH).split()[1])
    return HostKey(private, "SHA256:" + b64encode(hashlib.sha256(blob).digest()).decode().rstrip("="))


def listen(host: str, ports: list[int]) -> socket.socket:
    """Listens on the first of those ports that is free. `::` means all addresses, those of IPv4 too."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both_families = host == "::" and socket.has_dualstack_ipv6()
    reason = ""
    for port in ports:
        try:
            return socket.create_server((host, port), family=family, dualstack_ipv6=both_families)
        except OSError as error:
            reason = disk.reason(error).partition(" (while")[0]
        except (TypeError, ValueError):
            reason = "that is no address"
    raise Refusal(f"Cannot listen on {clean(host)[:80]}:{ports[0]}: {reason}. Choose another address with --listen")


def is_local(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def name_for_players(host: str) -> str:
    """Returns the host to name in the players' lines. Nothing is sent to find it.

    For "all addresses" it is the one by which the GM has logged in, or else the machine's first that is listened on.
    """
    if host == "0.0.0.0":
        versions = [4]
    elif host == "::":
        versions = [4, 6] if socket.has_dualstack_ipv6() else [6]
    else:
        return host
    logged_in_by = os.environ.get("SSH_CONNECTION", "").split()[2:3]
    for text in [*logged_in_by, *_interface_addresses()]:
        with suppress(ValueError):
            address = ip_address(text)
            if address.version in versions and not (address.is_loopback or address.is_link_local):
                return text
    return socket.gethostname()


def _interface_addresses() -> list[str]:
    addresses = []
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        for _, name in socket.if_nameindex():
            with suppress(OSError):
                answer = fcntl.ioctl(probe, _GET_INTERFACE_ADDRESS, name.encode().ljust(40, b"\0"))
                addresses.append(socket.inet_ntoa(answer[20:24]))
    return addresses
