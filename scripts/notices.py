"""Prints the licences of everything that is compiled into the programs for this machine, fonts included."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LICENCE_FILE = re.compile(r"licen[sc]e|copying|copyright|notice", re.IGNORECASE)
CODE = {".rs", ".py", ".sh", ".toml"}

PREFACE = """\
Tiller includes the software and fonts below. The source of each crate, unchanged, is at
https://crates.io/crates/NAME/VERSION.

This software is based in part on the work of the Independent JPEG Group.

The lettering of tixlctl's contact sheets is drawn from Noto Sans Mono, Copyright The Noto Project Authors, under the
SIL Open Font License 1.1, whose text is below.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def licence_files(folder: Path) -> list[Path]:
    def is_licence(path: Path) -> bool:
        beside_a_font = path.parent.name == "fonts" and path.suffix == ".txt"
        return path.is_file() and path.suffix not in CODE and (beside_a_font or bool(LICENCE_FILE.search(path.name)))

    return sorted(filter(is_licence, folder.rglob("*")))


def main() -> None:
    # Build dependencies count, because one of them holds the source of Luau.
    tree = cargo("tree", "-p", "tiller", "-p", "tixlctl", "--edges", "normal,build", "--prefix", "none")
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", "host-tuple"))

    listing: list[str] = []
    users: dict[str, list[str]] = defaultdict(list)
    for package in metadata["packages"]:
        name = f"{package['name']} v{package['version']}"
        if name in used and package["source"]:
            credit = [package["license"], *package["authors"], package["repository"]]
            listing.append(f"{name}: {', '.join(filter(None, credit))}")
            for path in licence_files(Path(package["manifest_path"]).parent):
                users[path.read_text(encoding="utf-8", errors="replace").strip()].append(name)

    texts = (f"{'=' * 100}\n{', '.join(names)}\n\n{text}\n" for text, names in users.items())
    sys.stdout.buffer.write("\n".join([PREFACE, *listing, "", *texts]).encode())


if __name__ == "__main__":
    main()
