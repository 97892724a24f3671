"""Records the operations and variants that this process defines."""

import re
import traceback
import weakref
from pathlib import Path
from typing import Any

from . import _abi
from ._errors import InvalidError


class Definition:
    """An operation or a variant."""

    name: str
    origin: str  #: The file whose top level was running when it was defined, or "".

    def __init__(self, name: str) -> None:
        self.name = name
        self._plugin: _abi.Plugin | None = None
        frames = [
            f
            for f, _ in traceback.walk_stack(None)
            if f.f_globals.get("__package__") != __package__
        ]
        top = next((frame for frame in frames if frame.f_code.co_name == "<module>"), None)
        self.origin = top.f_globals.get("__file__", "") if top else ""
        _DEFINED.append(weakref.ref(self))
        if LOADING or (frames and frames[0] is top):
            _KEPT.append(self)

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


#: The plugin files that are being imported now.
LOADING: list[Path] = []
_DEFINED: list[weakref.ref[Definition]] = []
#: What a function defines, such as a test, is forgotten once nothing refers to it. These never are.
_KEPT: list[Definition] = []


def defined() -> list[Definition]:
    """Returns them in the order of their definition."""
    _DEFINED[:] = [reference for reference in _DEFINED if reference()]
    return [definition for reference in _DEFINED if (definition := reference())]


def latest() -> dict[str, Definition]:
    """A notebook's cell may be run again, so a later definition replaces an earlier one."""
    return {definition.name: definition for definition in defined()}


def is_replaced(definition: Definition) -> bool:
    return definition in _KEPT and any(
        later.name == definition.name and later.origin == definition.origin
        for later in _KEPT[_KEPT.index(definition) + 1 :]
    )


def plain_name(name: str) -> str:
    if not re.fullmatch(r"\w+", name, re.ASCII):
        raise InvalidError(f"the name '{name}' needs letters, digits and underscores; give name=")
    return name


def summary_of(function: Any, otherwise: str) -> str:
    return str(function.__doc__ or "").strip().partition("\n")[0].rstrip(".") or otherwise
