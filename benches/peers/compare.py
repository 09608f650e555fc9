"""Gives Tiller, Bevy and Chromium the same job, one request at a time, and prints a Markdown table. Linux only."""

import argparse
import contextlib
import os
import signal
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bevy_remote import Bevy
from chromium import Chromium
from PIL import Image
from program import SIZE, Program, Rgb
from tiller import Tiller

Launch = Callable[[Path, contextlib.ExitStack], Program]

PRIMARIES: list[Rgb] = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
HIDDEN_CUBES = 1000
IDLE_SECONDS = 2
# A program that hangs ends the comparison with SIGALRM.
SECONDS_FOR_A_JOB = 120


class Samples(defaultdict[str, list[float]]):
    """One program's measurements, by the row that they go in."""

    def __init__(self) -> None:
        super().__init__(list)

    @contextlib.contextmanager
    def stopwatch(self, row: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self[f"{row} (ms)"].append(1000 * (time.perf_counter() - started))


def check_picture(png: Path, color: Rgb) -> None:
    """The middle must have the cube's colour, and a corner must be background."""
    with Image.open(png) as file:
        picture = file.convert("RGB")
    width, height = SIZE
    pixels = picture.tobytes()
    middle = pixels[3 * (width * height // 2 + width // 2) :][:3]
    is_lit = [level > max(middle) // 2 for level in middle]
    if picture.size != SIZE or is_lit != [part == 1 for part in color] or any(pixels[:3]):
        raise RuntimeError(f"the picture of {color} is {picture.size} with {list(middle)} in the middle")


def processes(session: int) -> Iterator[Path]:
    for entry in os.listdir("/proc"):
        with contextlib.suppress(ValueError, ProcessLookupError):
            if os.getsid(int(entry)) == session:
                yield Path("/proc", entry)


def cpu_seconds(session: int) -> float:
    threads = (file for process in processes(session) for file in process.glob("task/*/schedstat"))
    return sum(int(file.read_text().split()[0]) for file in threads) / 1e9


def proportional_mebibytes(session: int) -> float:
    summaries = ((process / "smaps_rollup").read_text().split() for process in processes(session))
    return sum(int(words[words.index("Pss:") + 1]) for words in summaries) / 1024


def do_job(launch: Launch, samples: Samples) -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as cleanup:
        png = Path(folder, "cube.png")
        with samples.stopwatch("Launch to first PNG"):
            program = launch(Path(folder), cleanup)
            program.paint_and_capture(PRIMARIES[-1], png)
        check_picture(png, PRIMARIES[-1])

        time.sleep(IDLE_SECONDS)
        for color in PRIMARIES * 10:
            with samples.stopwatch("Edit, then a PNG"):
                program.paint_and_capture(color, png)
            check_picture(png, color)
        for color in PRIMARIES * 300:
            with samples.stopwatch("One read"):
                program.ping()
            with samples.stopwatch("One edit"):
                program.paint(color)

        busy = cpu_seconds(program.session)
        time.sleep(IDLE_SECONDS)
        samples["Idle CPU (% of a core)"].append(100 * max(cpu_seconds(program.session) - busy, 0) / IDLE_SECONDS)
        samples["Memory, PSS (MiB)"].append(proportional_mebibytes(program.session))

        expected = len(program.list_objects()) + HIDDEN_CUBES
        with samples.stopwatch("1,000 adds one by one"):
            for _ in range(HIDDEN_CUBES):
                program.add_hidden_cube()
        for _ in range(10):
            with samples.stopwatch("Dump them"):
                count = len(program.list_objects())
            if count != expected:
                raise RuntimeError(f"the dump has {count} objects, not {expected}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiller", default="target/release/tiller", metavar="EXE")
    parser.add_argument("--bevy", default="benches/peers/bevy/target/release/bevy-cube", metavar="EXE")
    parser.add_argument("--chromium", default="chromium-headless-shell", metavar="EXE")
    parser.add_argument("--runs", type=int, default=5, choices=range(1, 101), metavar="N")
    options = parser.parse_args()
    signal.signal(signal.SIGALRM, signal.default_int_handler)

    ours, bevy, chromium = Samples(), Samples(), Samples()
    launchers: list[tuple[Launch, Samples]] = [
        (partial(Tiller, options.tiller), ours),
        (partial(Bevy, options.bevy), bevy),
        (partial(Chromium, options.chromium), chromium),
    ]
    for run in range(options.runs + 1):
        for launch, samples in launchers:
            signal.alarm(SECONDS_FOR_A_JOB)
            # The first run fills the file and shader caches.
            do_job(launch, samples if run else Samples())

    print("| Median | Tiller | Bevy | Chromium | Tiller over the better |\n|---|--:|--:|--:|--:|")
    for row in ours:
        own, *peers = (statistics.median(samples[row]) for _, samples in launchers)
        figures = " | ".join(f"{figure:.3g}" for figure in (own, *peers))
        print(f"| {row} | {figures} | {f'{own / min(peers):.2f}' if min(peers) else ''} |")


if __name__ == "__main__":
    main()
