"""The program in bevy/, over the Bevy Remote Protocol: JSON-RPC on one HTTP connection."""

import json
import socket
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from program import Rgb, spawn

TINT = "bevy_cube::cube::Tint"
TRANSFORM = "bevy_transform::components::transform::Transform"


class Bevy:
    def __init__(self, exe: str, folder: Path, cleanup: ExitStack) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = free.getsockname()
        self.session = spawn([exe, str(address[1])], {}, cleanup)
        self._socket = cleanup.enter_context(connect_when_listening(address))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._replies = cleanup.enter_context(self._socket.makefile("rb"))
        self._cube = self.list_objects()[0]["entity"]

    def _call(self, method: str, **parameters: object) -> Any:
        """`http.client` would take longer than Bevy does to answer."""
        body = json.dumps({"jsonrpc": "2.0", "id": 0, "method": method, "params": parameters}).encode()
        self._socket.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body))
        while self._replies.readline().strip():
            pass
        chunks = list(iter(self._read_chunk, b""))
        reply = json.loads(b"".join(chunks))
        if "error" in reply:
            raise RuntimeError(f"{method} was refused: {reply['error']}")
        return reply["result"]

    def _read_chunk(self) -> bytes:
        chunk = self._replies.read(int(self._replies.readline(), 16))
        self._replies.readline()
        return chunk

    def ping(self) -> None:
        self._call("world.get_components", entity=self._cube, components=[])

    def paint(self, color: Rgb) -> None:
        self._call("world.insert_components", entity=self._cube, components={TINT: color})

    def paint_and_capture(self, color: Rgb, png: Path) -> None:
        self.paint(color)
        self._call("cube.snapshot", png=str(png))

    def add_hidden_cube(self) -> None:
        self._call("world.spawn_entity", components={TINT: [1, 1, 1]})

    def list_objects(self) -> list[Any]:
        objects: list[Any] = self._call("world.query", data={"components": [TINT, TRANSFORM]})
        return objects


def connect_when_listening(address: tuple[str, int]) -> socket.socket:
    while True:
        try:
            return socket.create_connection(address)
        except ConnectionRefusedError:
            time.sleep(0.001)
