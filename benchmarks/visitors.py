"""OpenSSH's client as a player uses it, but on 127.0.0.1 and with none of the user's keys or settings."""

import shutil
from pathlib import Path


def has_ssh() -> bool:
    return shutil.which("ssh") is not None


def ssh_argv(port: int | str, code: str, folder: Path, *flags: str) -> list[str]:
    """Returns a player's ssh command. The host's key is remembered in `folder`, so a key that changes is refused."""
    options = [
        f"UserKnownHostsFile={folder / 'known_hosts'}",
        "GlobalKnownHostsFile=/dev/null",
        "StrictHostKeyChecking=accept-new",
        "PubkeyAuthentication=no",
        "IdentityAgent=none",
        "LogLevel=ERROR",
    ]
    return [
        "ssh",
        "-F",
        "/dev/null",
        *(f"-o{option}" for option in options),
        *flags,
        "-p",
        str(port),
        f"{code}@127.0.0.1",
    ]
