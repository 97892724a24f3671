"""Records the operations and variants that this process defines."""

import re
import sys
from types import FrameType
from typing import Any

from . import _abi
from ._errors import InvalidError


class Definition:
    """An operation or a variant."""

    name: str
    origin: str  #: The file whose top level was running when it was defined, or "".

    def __init__(self, name: str) -> None:
        self.name = name
        self.origin = ""
        self._plugin: _abi.Plugin | None = None
        frame: FrameType | None = sys._getframe()
        while frame is not None and frame.f_code.co_name != "<module>":
            frame = frame.f_back
        if frame is not None:
            self.origin = frame.f_globals.get("__file__", "")
        DEFINED.append(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_plugin": None}

    def __repr__(self) -> str:
        return f"<assay.{type(self).__name__} {self.name}>"

    @property
    def plugin(self) -> _abi.Plugin:
        if self._plugin is None:
            self._plugin = _abi.plugin_of(self._table())
        return self._plugin

    def _table(self) -> _abi.Variant | _abi.Operation:
        raise NotImplementedError


#: In the order of their definition.
DEFINED: list[Definition] = []


def latest() -> dict[str, Definition]:
    """A notebook's cell may be run again, so a later definition replaces an earlier one."""
    return {definition.name: definition for definition in DEFINED}


def plain_name(name: str) -> str:
    if not re.fullmatch(r"\w+", name, re.ASCII):
        raise InvalidError(f"the name '{name}' needs letters, digits and underscores; give name=")
    return name


def summary_of(function: Any, otherwise: str) -> str:
    return str(function.__doc__ or "").strip().partition("\n")[0].rstrip(".") or otherwise
