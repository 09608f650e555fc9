"""What the comparison asks of a program, and the plumbing that all of them share."""

import json
import os
import signal
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Protocol

SIZE = (1280, 720)
Rgb = tuple[int, int, int]


class Program(Protocol):
    """Constructing one launches it. It then shows a lit cube and has answered a request."""

    #: The id of the session that all its processes are in.
    session: int

    def ping(self) -> None: ...

    def paint(self, color: Rgb) -> None: ...

    def paint_and_capture(self, color: Rgb, png: Path) -> None: ...

    def add_hidden_cube(self) -> None: ...

    def list_objects(self) -> list[Any]: ...


class Link:
    """One stream of JSON messages each way."""

    def __init__(self, incoming: int, outgoing: int, terminator: bytes) -> None:
        self._incoming, self._outgoing, self._terminator = incoming, outgoing, terminator
        self._unread = b""
        self._sent = 0

    def exchange(self, request: dict[str, Any]) -> Any:
        """The reply to a request. Messages that are not its reply are dropped."""
        self._sent += 1
        os.write(self._outgoing, json.dumps({"id": self._sent, **request}).encode() + self._terminator)
        while True:
            message = self._receive()
            if message.get("id") == self._sent:
                if "error" in message:
                    raise RuntimeError(f"{request} was refused: {message['error']}")
                return message["result"]

    def _receive(self) -> Any:
        pieces = [self._unread]
        while self._terminator not in pieces[-1]:
            pieces.append(os.read(self._incoming, 1 << 18))
            if not pieces[-1]:
                raise RuntimeError("the program hung up")
        message, _, self._unread = b"".join(pieces).partition(self._terminator)
        return json.loads(message)


def spawn(command: list[str], descriptors: dict[int, int], cleanup: ExitStack) -> int:
    """Starts a session whose leader has our `descriptors[n]` as its descriptor n. `cleanup` ends it."""
    actions: list[tuple[Any, ...]] = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    # By way of high numbers, so that no descriptor is overwritten before it has been copied.
    actions += [(os.POSIX_SPAWN_DUP2, ours, 100 + theirs) for theirs, ours in descriptors.items()]
    actions += [(os.POSIX_SPAWN_DUP2, 100 + theirs, theirs) for theirs in descriptors]
    session = os.posix_spawnp(command[0], command, os.environ, file_actions=actions, setsid=True)
    cleanup.callback(os.waitpid, session, 0)
    cleanup.callback(os.killpg, session, signal.SIGKILL)
    for ours in descriptors.values():
        os.close(ours)
    return session
