"""Playing through OpenSSH and tmux, behind a slow link. Everything stays on loopback, with keys made for the run."""

import getpass
import os
import queue
import shlex
import shutil
import socket
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

from benchmarks import crowds
from benchmarks.crowds import Campaign
from benchmarks.processes import READY, Figures, running
from benchmarks.terminal import Terminal

LOOPBACK = "127.0.0.1"
DELAY = 0.15
BYTES_A_SECOND = 256_000 / 8


class Relay:
    """A slow link to a local port. Each direction is delayed and limited on its own."""

    def __init__(self, port: int) -> None:
        self._server = socket.create_server((LOOPBACK, 0))
        self._port = port
        self.port = self._server.getsockname()[1]
        self._sockets: list[socket.socket] = []
        self.cut = threading.Event()
        """When set, nothing gets through and neither end is told, as when a link dies."""
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self) -> None:
        with suppress(OSError):
            ends = [self._server.accept()[0], socket.create_connection((LOOPBACK, self._port))]
            self._sockets += ends
            for source, sink in (ends, ends[::-1]):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                packets: queue.Queue[tuple[float, bytes]] = queue.Queue()
                threading.Thread(target=self._take, args=(source, packets), daemon=True).start()
                threading.Thread(target=self._give, args=(sink, packets), daemon=True).start()

    def _take(self, source: socket.socket, packets: "queue.Queue[tuple[float, bytes]]") -> None:
        free_at = 0.0
        with suppress(OSError):
            while data := source.recv(1400):
                free_at = max(free_at, time.monotonic()) + len(data) / BYTES_A_SECOND
                packets.put((free_at + DELAY, data))

    def _give(self, sink: socket.socket, packets: "queue.Queue[tuple[float, bytes]]") -> None:
        with suppress(OSError):
            while not self.cut.is_set():
                due, data = packets.get()
                time.sleep(max(0, due - time.monotonic()))
                if not self.cut.is_set():
                    sink.sendall(data)

    def close(self) -> None:
        for each in (self._server, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()


def missing_programs() -> list[str]:
    return [name for name in ("ssh", "ssh-keygen", "tmux", "/usr/sbin/sshd") if not shutil.which(name)]


@contextmanager
def _sshd(folder: Path) -> Iterator[int]:
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "known_hosts").write_text(f"benchmark {(folder / 'host.pub').read_text()}")
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    options = [f"ListenAddress={LOOPBACK}:{port}", f"HostKey={folder}/host", f"AuthorizedKeysFile={folder}/user.pub"]
    options += ["StrictModes=no", "PidFile=none", "PasswordAuthentication=no", "KbdInteractiveAuthentication=no"]
    command = ["/usr/sbin/sshd", "-D", "-e", "-f", os.devnull, *(f"-o{option}" for option in options)]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        try:
            assert server.stderr
            line = server.stderr.readline()
            if b"listening" not in line:
                raise RuntimeError(f"sshd did not start: {line.decode()}")
            yield port
        finally:
            server.terminate()


@contextmanager
def _login(folder: Path, port: int, command: list[str]) -> Iterator[tuple[Terminal, Relay]]:
    relay = Relay(port)
    options = [
        "HostKeyAlias=benchmark",
        f"UserKnownHostsFile={folder}/known_hosts",
        "IdentitiesOnly=yes",
        "BatchMode=yes",
    ]
    ssh = [
        "ssh",
        "-tt",
        "-F",
        os.devnull,
        "-i",
        str(folder / "user"),
        "-p",
        str(relay.port),
        *(f"-o{option}" for option in options),
    ]
    env = ["env", "LC_ALL=C.UTF-8", f"PYTHONPYCACHEPREFIX={os.environ.get('PYTHONPYCACHEPREFIX', '')}"]
    try:
        with Terminal([*ssh, f"{getpass.getuser()}@{LOOPBACK}", shlex.join([*env, *command])]) as terminal:
            yield terminal, relay
    finally:
        relay.close()


def _beyond_round_trip(terminal: Terminal, game: str) -> list[float]:
    """Times each command until the last byte that it causes, its odds included, less the link's own delay."""
    terminal.wait_for(READY)
    terminal.settle(1)
    times = []
    for line in crowds.commands(game):
        terminal.measure(line, 0.25)
        start = time.perf_counter()
        terminal.measure("\r", 0.4)
        times.append((terminal.wait_until(lambda: True) - start - 2 * DELAY) * 1000)
    return times


def over_ssh(folder: Path, campaign: Campaign, game: str) -> Figures:
    figures: Figures = {}
    play = campaign.argv("play")
    tmux = ["tmux", "-S", str(folder / "tmux"), "-f", os.devnull, "-u"]
    with running(play) as terminal:  # This writes whatever bytecode is missing.
        terminal.measure("".join(f"{line}\r" for line in crowds.commands(game)), 0.5)
    with _sshd(folder) as port:
        with _login(folder, port, [*tmux, "new", shlex.join(play), ";", "set", "status", "off"]) as (terminal, _):
            try:
                times = _beyond_round_trip(terminal, game)
            finally:
                subprocess.run([*tmux, "kill-server"], check=True)
            figures |= {"ssh+tmux ms": median(times), "ssh+tmux worst ms": max(times)}
            terminal.process.wait()
        with _login(folder, port, [*play, "--dice", "table"]) as (first, link):
            first.wait_for(READY)
            first.send("round\r")
            first.wait_for(", roll ")
            first.settle(0.5)
            question = first.text.split("\n")[-3]
            link.cut.set()
            with _login(folder, port, play) as (second, _):
                second.wait_for("take over")
                second.send("ty")
                second.wait_for(question)
                second.measure("r\r", 0.5)
                figures["carries on after a cut"] = question not in second.text
                second.send("undo\r")
                times = _beyond_round_trip(second, game)
                figures |= {"ssh ms": median(times), "ssh worst ms": max(times)}
    return figures
