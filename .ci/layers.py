#!/usr/bin/env python3
"""Fails if a source includes a folder of framework/ that framework/layers.txt does not allow it."""

import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
TOPS = ("framework", "plugins", "reference")
SUFFIXES = {".c", ".cpp", ".cu", ".cuh", ".h", ".hpp"}


def allowed_folders(table: Path) -> dict[str, set[str]]:
    """A line may name only folders of earlier lines, so there can be no cycle."""
    allowed: dict[str, set[str]] = {}
    for line in table.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            folder, used = line.split(":")
            allowed[folder] = {folder}.union(*(allowed[other] for other in used.split()))
    return allowed


def violations(root: Path) -> list[str]:
    framework = root / "framework"
    allowed = allowed_folders(framework / "layers.txt")
    found = []
    for source in sorted(p for top in TOPS for p in (root / top).rglob("*")):
        top, folder, *_ = source.relative_to(root).parts
        if source.suffix not in SUFFIXES:
            continue
        # References get the kit. Plugins also get linkable/, to run other variants by a rule.
        outside = allowed["linkable" if top == "plugins" else "include"]
        own = allowed.get(folder, set()) if top == "framework" else outside
        for name in INCLUDE.findall(source.read_text("utf-8")):
            for base in (source.parent, framework):
                header = (base / name).resolve()
                if header.is_file():
                    parts = header.relative_to(root).parts
                    if (parts[1] not in own) if parts[0] == "framework" else parts[0] != top:
                        found.append(f"{source.relative_to(root)} may not include {name}")
                    break
    return found


if __name__ == "__main__":
    tree = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent
    sys.exit("\n".join(violations(tree.resolve())) or None)
