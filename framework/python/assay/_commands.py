"""The commands as functions. A keyword is the flag of the same name: see docs/python.md."""

import copy
import gc
import os
import tempfile
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ._arrays import adopt
from ._definitions import LOADING, Definition, is_replaced, latest
from ._errors import Error, InvalidError
from ._program import run_program
from ._results import Comparison, Decision, Report, Tuning
from ._shipping import write_plugin
from ._variant import Variant

#: A variant or an operation, a filter as the command line takes it, or the path of a plugin.
Subject = Definition | str | os.PathLike[str]
_Result = TypeVar("_Result", bound=Report)


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _is_path(subject: Subject) -> bool:
    return isinstance(subject, os.PathLike) or str(subject).endswith((".py", ".so"))


def _values_text(flag: str, value: Any) -> str:
    if flag == "within" and isinstance(value, tuple) and len(value) == 2:
        if not isinstance(value[0], str):
            return f"{value[0]}..{value[1]}"
    if flag == "within" and isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    values = value if isinstance(value, list | tuple | range | np.ndarray) else [value]
    return ",".join(str(int(one) if isinstance(one, bool) else one) for one in values)


def _needed(named: dict[str, Definition], filters: list[str]) -> list[Definition]:
    """Adds the variants that the filters match, and the operations of all."""
    gc.collect()  # A finished function's definitions may be left in cycles.
    chosen = dict(named)
    for definition in named.values():
        if own := getattr(definition, "operation", None):
            if is_replaced(own):
                raise InvalidError(
                    f"{own.name} was defined again after {definition.name}; define that again too"
                )
            chosen.setdefault(own.name, own)
    for name, definition in latest().items():
        stem = name.partition("/")[0]
        if any(
            f in (stem, name) or fnmatchcase(name, f) or f.startswith(f"{name}/") for f in filters
        ):
            own = getattr(definition, "operation", None)
            if own is None or chosen.setdefault(stem, own) is own:
                chosen.setdefault(name, definition)
    return list(chosen.values())


class _Command:
    def __init__(self, name: str, folder: str) -> None:
        if LOADING:
            raise InvalidError(
                f"calls assay.{name} while it is loaded as a plugin; put that call under "
                "`if __name__ == '__main__':`"
            )
        self.folder = Path(folder).resolve()
        self.words = [name]
        self.stand_ins: dict[str, str] = {}

    def ship(self, definitions: Sequence[Definition], side: str) -> str:
        """Returns a plugin file with the definitions."""
        file = self.folder / side / "definitions.py"
        file.parent.mkdir()
        write_plugin(file, definitions)
        origin = definitions[0].origin
        function = getattr(definitions[0], "function", None) or definitions[0]
        at_top = "<locals>" not in getattr(function, "__qualname__", "")
        self.stand_ins[str(file)] = os.path.relpath(origin) if origin and at_top else "FILE.py"
        return str(file)

    def select(self, subjects: Sequence[Subject], against: Sequence[Subject] | None) -> None:
        """Sends the definitions that are named, and those that a filter or a race needs."""
        named: dict[str, Definition] = {}
        filters = []
        for flag, group in (("", subjects), ("--against=", against or ())):
            for subject in group:
                if not isinstance(subject, Definition) and _is_path(subject) and not flag:
                    self.words.append(f"--plugin={os.fspath(subject)}")
                    continue
                name = subject.name if isinstance(subject, Definition) else subject
                if not isinstance(name, str):
                    raise TypeError(f"{subject!r} is not a variant; decorate it with assay.variant")
                if (
                    isinstance(subject, Definition)
                    and named.setdefault(name, subject) is not subject
                ):
                    raise InvalidError(f"two variants are named {name}; give one of them name=")
                filters.append(name.partition("/" if against == [] else ":")[0])
                self.words.append(flag + name)
        if needed := _needed(named, filters):
            self.words.append(f"--plugin={self.ship(needed, 'plugin')}")

    def _input_file(self, role: str, given: Any) -> str:
        if isinstance(given, str | os.PathLike):
            return os.fspath(given)
        library, array = adopt(role, given)
        np.save(file := self.folder / f"{role}.npy", library.to_host(array), allow_pickle=False)
        return str(file)

    def run(self, kind: type[_Result], flags: Mapping[str, Any]) -> _Result:
        if "format" in flags:
            raise TypeError("format: the result has every format, as text, rows and data")
        results = Path(flags.get("results") or self.folder / "results.json")
        for key, value in {**flags, "results": results}.items():
            flag = "--" + key.replace("_", "-")
            if isinstance(value, bool):
                self.words += [flag] * value
            elif key == "input" and hasattr(value, "shape"):
                self.words.append(f"{flag}={self._input_file(key, value)}")
            elif isinstance(value, Mapping):
                for name, one in value.items():
                    text = self._input_file(name, one) if key == "input" else _values_text(key, one)
                    self.words.append(f"{flag}={name}={text}")
            else:
                self.words += [
                    f"{flag}={one.name if isinstance(one, Definition) else one}"
                    for one in _as_list(value)
                ]
        output = run_program(self.words)
        if not output.stdout:
            raise Error(output.stderr)
        text = output.stdout
        for file, stand_in in self.stand_ins.items():
            text = text.replace(file, stand_in)
        return kind(output.returncode, text, results.read_text("utf-8"))


def _run(
    name: str,
    kind: type[_Result],
    subjects: Sequence[Subject],
    flags: Mapping[str, Any],
    against: list[Subject] | None = None,
) -> _Result:
    with tempfile.TemporaryDirectory(prefix="assay-") as folder:
        command = _Command(name, folder)
        command.select(subjects, against)
        return command.run(kind, flags)


def check(*subjects: Subject, **flags: Any) -> Report:
    """Checks variants against their operation's reference, by default all over its domain."""
    return _run("check", Report, subjects, flags)


def bench(*subjects: Subject, **flags: Any) -> Report:
    """Checks variants, and times those that pass."""
    return _run("bench", Report, subjects, flags)


def decide(
    *subjects: Subject, against: Subject | Sequence[Subject] | None = None, **flags: Any
) -> Decision:
    """Checks variants, races them against their rivals, and says which to keep."""
    return _run("decide", Decision, subjects, flags, _as_list(against))


def tune(*subjects: Subject, **flags: Any) -> Tuning:
    """Finds the fastest options and variants, and a rule that picks among them."""
    return _run("tune", Tuning, subjects, flags)


def compare(old: Subject, new: Subject, *filters: str, **flags: Any) -> Comparison:
    """Races two builds: two variants, or two paths of plugins."""
    with tempfile.TemporaryDirectory(prefix="assay-") as folder:
        command = _Command("compare", folder)
        if isinstance(old, Variant) and isinstance(new, Variant):
            if old.name.partition("/")[0] != new.name.partition("/")[0]:
                raise InvalidError(f"{old.name} and {new.name} are of different operations")
            old = copy.copy(old)
            old.name = new.name
            command.words += [command.ship([old], "old"), command.ship([new], "new")]
        elif isinstance(old, Definition) or isinstance(new, Definition):
            raise TypeError("compare needs two variants, or two paths of plugins")
        elif str(old).endswith(".json"):
            raise InvalidError("compare races builds; for two results files, use the command")
        else:
            command.words += [os.fspath(old), os.fspath(new)]
        command.words += filters
        return command.run(Comparison, flags)
