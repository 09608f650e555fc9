"""Chromium's headless shell running scene.html, over the DevTools protocol on a pair of pipes."""

import base64
import json
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from program import Link, Rgb, spawn

PAGE = Path(__file__).with_name("scene.html").resolve().as_uri()
# One process and no compositor on the GPU: the quickest way to a WebGL picture on a software renderer.
FAST = ["--single-process", "--no-zygote", "--disable-gpu-compositing"]
SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
# It loads only our page, and must reach nothing else.
OFFLINE = ["--no-sandbox", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]


class Chromium:
    def __init__(self, exe: str, folder: Path, cleanup: ExitStack) -> None:
        (its_input, outgoing), (incoming, its_output) = os.pipe(), os.pipe()
        for descriptor in incoming, outgoing:
            cleanup.callback(os.close, descriptor)
        command = [exe, "--remote-debugging-pipe", f"--user-data-dir={folder}", *FAST, *SOFTWARE, *OFFLINE, PAGE]
        self.session = spawn(command, {3: its_input, 4: its_output}, cleanup)
        self.link = Link(incoming, outgoing, b"\0")
        pages: list[str] = []
        while not pages:
            targets = self.link.exchange({"method": "Target.getTargets"})["targetInfos"]
            pages = [target["targetId"] for target in targets if target["url"] == PAGE]
        attach = {"method": "Target.attachToTarget", "params": {"targetId": pages[0], "flatten": True}}
        self._page = self.link.exchange(attach)["sessionId"]
        while not self._run("'scene' in window"):
            pass
        if self._run("gl.getParameter(gl.SAMPLES)") != 4:
            raise RuntimeError("the canvas is not drawn with 4 samples")

    def _run(self, script: str) -> Any:
        request = {"sessionId": self._page, "method": "Runtime.evaluate", "params": {"expression": script}}
        outcome = self.link.exchange(request)
        if "exceptionDetails" in outcome:
            raise RuntimeError(f"{script} failed: {outcome['exceptionDetails']}")
        return outcome["result"].get("value")

    def ping(self) -> None:
        self._run("0")

    def paint(self, color: Rgb) -> None:
        self._run(f"scene.paint{color}")

    def paint_and_capture(self, color: Rgb, png: Path) -> None:
        address = self._run(f"scene.paint{color}, scene.capture()")
        png.write_bytes(base64.b64decode(address.removeprefix("data:image/png;base64,")))

    def add_hidden_cube(self) -> None:
        self._run("scene.add()")

    def list_objects(self) -> list[Any]:
        objects: list[Any] = json.loads(self._run("scene.list()"))
        return objects
