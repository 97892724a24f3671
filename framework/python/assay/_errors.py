"""The statuses of abi.h as exceptions, and any exception as a status with its message."""

import difflib
import os
import traceback
from collections.abc import Iterable
from pathlib import Path

from ._installation import PACKAGE


class Error(Exception):
    """A kernel, or Assay itself, failed."""

    status = 4


class UnsupportedError(Error):
    """The problem is valid, but the variant does not take it."""

    status = 1


class InvalidError(Error, ValueError):
    """The parameters, the arrays or a definition are wrong."""

    status = 2


class UnavailableError(Error):
    """This machine cannot do it."""

    status = 3


def error_of(status: int, message: str) -> Error:
    kinds = {kind.status: kind for kind in (UnsupportedError, InvalidError, UnavailableError)}
    return kinds.get(status, Error)(message)


def suggestion(name: str, known: Iterable[str]) -> str:
    """Returns an ending for a message about an unknown name, if a known one is close."""
    return "".join(f"; did you mean '{c}'?" for c in difflib.get_close_matches(name, known, 1))


def status_of(error: BaseException) -> int:
    if isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryError":
        return UnavailableError.status
    return error.status if isinstance(error, Error) else Error.status


def headline(error: BaseException) -> str:
    first = str(error).strip().partition("\n")[0]
    if isinstance(error, Error):
        return first
    return f"{type(error).__name__}: {first}" if first else type(error).__name__


def is_installed(file: str) -> bool:
    """Whether a file belongs to Python or to a package, and so is not the user's own."""
    return "-packages/" in file or file.startswith((os.path.dirname(os.__file__), "<frozen"))


def traceback_text(error: BaseException, max_bytes: int) -> str:
    """Returns the traceback without Assay's frames. If it is too long, libraries' frames go first.

    Results files hold no absolute path, so the paths are relative or bare names.
    """
    frames = traceback.extract_tb(error.__traceback__)
    kept = [f for f in frames if not f.filename.startswith((f"{PACKAGE}/", "<frozen"))]
    ending = "".join(traceback.format_exception_only(error)).rstrip()
    if len(ending) > max_bytes // 2:
        ending = f"{ending[: max_bytes // 6]} ... {ending[-max_bytes // 3 :]}"

    def lines_of(frame: traceback.FrameSummary) -> str:
        path = Path(frame.filename)
        name = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path.name
        place = f'  File "{name}", line {frame.lineno}, in {frame.name}\n'
        return place + (f"    {frame.line}\n" if frame.line else "")

    heading = "Traceback (most recent call last):\n" if kept else ""
    while True:
        text = "".join([heading, *map(lines_of, kept), ending])
        if len(text.encode(errors="replace")) <= max_bytes or len(kept) < 2:
            return text
        kept.remove(next((frame for frame in kept if is_installed(frame.filename)), kept[0]))
