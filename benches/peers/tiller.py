"""Tiller, with default settings, over the TiXL Debug Protocol."""

import os
import socket
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from program import Link, Rgb, spawn


class Tiller:
    def __init__(self, exe: str, folder: Path, cleanup: ExitStack) -> None:
        announcement, stdout = os.pipe()
        command = [exe, "_agentTests", "--headless", "--debug-server=0", f"--projects={folder}"]
        self.session = spawn(command, {1: stdout}, cleanup)
        with open(announcement) as lines:
            port = int(lines.readline().rpartition(":")[2])
        connection = cleanup.enter_context(socket.create_connection(("127.0.0.1", port)))
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.link = Link(connection.fileno(), connection.fileno(), b"\n")
        self._send("addOp", symbolName="CubeMesh", name="shape")
        self._send("addOp", symbolName="DrawMesh", name="cube")
        self._send("connect", sourceChildId="shape", targetChildId="cube", targetInput="Mesh")
        self._send("pin", childId="cube")

    def _send(self, method: str, **parameters: object) -> Any:
        return self.link.exchange({"method": method, **parameters})

    def ping(self) -> None:
        self._send("ping")

    def paint(self, color: Rgb) -> None:
        self._send("setInput", childId="cube", inputName="Color", value=[*color, 1])

    def paint_and_capture(self, color: Rgb, png: Path) -> None:
        self.paint(color)
        self._send("screenshot", path=str(png))

    def add_hidden_cube(self) -> None:
        self._send("addOp", symbolName="CubeMesh")

    def list_objects(self) -> list[Any]:
        objects: list[Any] = self._send("getGraphState")["children"]
        return objects
