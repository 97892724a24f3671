"""Finds a variant and its operation by name, and loads them into this process."""

import ctypes
import functools
import operator
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import _abi, _loading
from ._definitions import Definition, latest
from ._errors import InvalidError, UnavailableError, suggestion
from ._installation import PLUGINS

Paths = Sequence[str | os.PathLike[str]]


@dataclass(frozen=True)
class Loaded:
    name: str
    table: _abi.Variant | _abi.Operation
    definition: Definition | None = None


def _loaded(address: int, definition: Definition | None = None) -> Loaded:
    plugin = _abi.Plugin.read(address)
    if not 0 < plugin.abi_version <= _abi.VERSION:
        raise UnavailableError(f"a plugin has ABI version {plugin.abi_version}")
    if plugin.operation:
        operation = _abi.Operation.read(plugin.operation)
        suffix = ".cuda" if operation.device else ""
        return Loaded(operation.name.decode() + suffix, operation, definition)
    variant = _abi.Variant.read(plugin.variant)
    return Loaded(f"{variant.operation.decode()}/{variant.name.decode()}", variant, definition)


def _in_python(definition: Definition) -> Loaded:
    return _loaded(ctypes.addressof(definition.plugin), definition)


@functools.cache
def _open(file: Path) -> Loaded:
    try:
        entry = ctypes.CDLL(str(file)).assay_plugin_entry
    except (OSError, AttributeError) as error:
        raise UnavailableError(f"cannot use {file}: {error}") from None
    entry.restype = ctypes.c_void_p
    return _loaded(entry())


def _at(path: Path) -> Iterator[Loaded]:
    if not path.exists():
        raise InvalidError(f"{path}: there is no such file or folder")
    if path.is_dir():
        files = [*path.glob("*.so"), *path.glob("*/*.so")]
        yield from (_open(file) for file in sorted(files) if not file.name.startswith("lib"))
    elif path.suffix == ".py":
        yield from map(_in_python, _loading.load(path).definitions.values())
    else:
        yield _open(path)


class Registry:
    def __init__(self, subject: Definition | str, plugins: Paths) -> None:
        name = subject if isinstance(subject, str) else subject.name
        self._name, *self._options = name.split(":")
        stem = self._name.partition("/")[0]
        paths = [*filter(None, os.environ.get("ASSAY_PLUGIN_PATH", "").split(":")), *plugins]
        given = [one for path in paths for one in _at(Path(path).resolve())]
        defined = [d for n, d in latest().items() if n.partition("/")[0] == stem]
        if not isinstance(subject, str):
            defined += filter(None, [getattr(subject, "operation", None), subject])
        self._users = {one.name: one for one in [*given, *map(_in_python, defined)]}
        self.operation = self._find(stem)

    def _find(self, name: str) -> Loaded:
        if name in self._users:
            return self._users[name]
        file = PLUGINS / f"{name}.so"
        if "." not in name and not name.startswith("/") and file.is_file():
            return _open(file)
        own = (str(f.relative_to(PLUGINS).with_suffix("")) for f in PLUGINS.glob("**/*.so"))
        close = suggestion(name, [*self._users, *own])
        raise InvalidError(f"unknown {'variant' if '/' in name else 'operation'} '{name}'{close}")

    def named_variant(self) -> Loaded | None:
        return self._find(self._name) if "/" in self._name else None

    def tuned_variant(self, device: str) -> Loaded:
        if (PLUGINS / f"{self._name}.so").is_file() and self._name not in self._users:
            if device == "cuda" and not (PLUGINS / self._name / "auto.so").is_file():
                raise UnavailableError(f"this build of Assay has no {self._name} for a GPU")
            return self._find(f"{self._name}/{'cpu_auto' if device == 'cpu' else 'auto'}")
        for name, one in self._users.items():
            if name.startswith(f"{self._name}/") and _abi.DEVICES[one.table.device] == device:
                if one.table.properties & _abi.PROPERTIES["tuned"]:
                    return one
        raise InvalidError(f"{self._name} has no tuned variant for {device}; name the one to run")

    def options(self, variant: Loaded, keywords: dict[str, object]) -> dict[str, int]:
        """Takes the options from the name, and removes from `keywords` any that are given there."""
        given: dict[str, object] = {k: v for k, _, v in (o.partition("=") for o in self._options)}
        chosen = {}
        for option in _abi.Option.read_list(variant.table.options):
            name = option.name.decode()
            value = keywords.pop(name, given.pop(name, option.preset))
            valid = option.choices[: option.choice_count] or range(option.least, option.most + 1)
            try:
                chosen[name] = int(value) if isinstance(value, str) else operator.index(value)  # type: ignore[arg-type]
            except (TypeError, ValueError):
                raise InvalidError(f"{variant.name}:{name}={value}: needs a whole number") from None
            if chosen[name] not in valid:
                raise InvalidError(f"{variant.name}:{name}={value}: needs one of {valid}")
        if given:
            raise InvalidError(f"{variant.name} has no option '{next(iter(given))}'")
        return chosen
