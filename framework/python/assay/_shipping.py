"""Writes definitions of this process into a plugin file, from which a worker makes them again.

What a module holds by name is imported there. The rest, such as the functions of a script, of a
notebook or of another function, is pickled with the values that it refers to.
"""

import builtins
import dis
import functools
import importlib
import io
import linecache
import marshal
import pickle
import sys
import types
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ._definitions import Definition
from ._errors import InvalidError
from ._loading import file_of, import_file

_ADVICE = "Define it at the top level of a module, and import that"
_CACHED = functools.cache(len)
#: A module's variables of these types go with a function, in case they were changed.
_PLAIN = (int, float, complex, str, bytes, np.generic, np.ndarray)
_FUNCTION_PARTS = ("__defaults__", "__kwdefaults__", "__annotations__", "__doc__", "__qualname__")


def _module(name: str, file: str) -> types.ModuleType:
    """A test runner may import a file by a name that no path leads to."""
    try:
        module = importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not file or not f"{name}.".startswith(f"{error.name}."):
            raise
        return import_file(Path(file))
    return module if file_of(module) == file or not file else import_file(Path(file))


def _blank_module() -> types.ModuleType:
    module = types.ModuleType("__main__")
    vars(module)["__builtins__"] = builtins
    return module


def _new_function(code: bytes, module: Any, lines: list[str]) -> types.FunctionType:
    body = marshal.loads(code)
    if lines:  # Tracebacks and Triton read the source.
        linecache.cache[body.co_filename] = (0, None, lines, body.co_filename)
    cells = tuple(types.CellType() for _ in body.co_freevars)
    return types.FunctionType(body, vars(module), closure=cells)


def _fill_function(function: Any, state: tuple[Any, ...]) -> None:
    parts, used_globals, enclosed, _imported = state
    for name, value in parts.items():
        setattr(function, name, value)
    function.__globals__.update(used_globals)
    for cell, value in zip(function.__closure__ or (), enclosed, strict=True):
        if value:
            cell.cell_contents = value[0]


def _global_names(code: types.CodeType) -> Iterator[str]:
    yield from (
        i.argval for i in dis.get_instructions(code) if i.opname in ("LOAD_GLOBAL", "LOAD_NAME")
    )
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _global_names(constant)


def _submodules(code: types.CodeType, values: Iterable[Any]) -> Iterator[types.ModuleType]:
    """After `import a.b`, the code names only a, and importing that may not give it b."""
    for value in values:
        if isinstance(value, types.ModuleType):
            inner = (sys.modules.get(f"{value.__name__}.{name}") for name in code.co_names)
            for module in filter(None, inner):
                yield from (module, *_submodules(code, [module]))


def _contents(cell: types.CellType) -> tuple[Any, ...]:
    try:
        return (cell.cell_contents,)
    except ValueError:
        return ()


def _home_of(thing: Any) -> tuple[types.ModuleType, str] | None:
    """Returns the importable module that holds a function or a definition, and its name there."""
    function = getattr(thing, "function", None) or getattr(thing, "reference", thing)
    module = sys.modules.get(getattr(function, "__module__", None) or "__main__")
    if module is None or module.__name__ == "__main__" or not file_of(module):
        return None
    return next(((module, name) for name, value in vars(module).items() if value is thing), None)


class _Pickler(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, types.ModuleType):
            if thing.__name__ == "__main__":
                return _blank_module, ()
            return _module, (thing.__name__, file_of(thing))
        if isinstance(thing, type) and thing.__module__ == "__main__":
            raise pickle.PicklingError(
                f"it uses the class {thing.__name__} of a script or notebook"
            )
        is_function = isinstance(thing, types.FunctionType)
        is_cached = type(thing) is type(_CACHED)
        is_kernel = type(thing).__name__ == "JITFunction"
        if is_function and thing.__module__ == __name__:
            return NotImplemented
        if (is_function or is_cached or is_kernel or isinstance(thing, Definition)) and (
            home := _home_of(thing)
        ):
            return getattr, home
        if is_cached:
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        if is_kernel:
            return _jit, (thing.fn, thing.do_not_specialize)
        return self._by_value(thing) if is_function else NotImplemented

    @staticmethod
    def _by_value(function: types.FunctionType) -> Any:
        code, scope = function.__code__, function.__globals__
        module = sys.modules.get(scope.get("__name__", "__main__"))
        used = {name: scope[name] for name in _global_names(code) if name in scope}
        imported = list(_submodules(code, used.values()))
        if module is None or module.__name__ == "__main__" or vars(module) is not scope:
            module = sys.modules["__main__"]
        else:
            used = {name: value for name, value in used.items() if isinstance(value, _PLAIN)}
        parts = {name: getattr(function, name) for name in _FUNCTION_PARTS} | vars(function)
        state = (parts, used, list(map(_contents, function.__closure__ or ())), imported)
        skeleton = (marshal.dumps(code), module, linecache.getlines(code.co_filename, scope))
        return _new_function, skeleton, state, None, None, _fill_function


def _cached(function: types.FunctionType, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _jit(function: types.FunctionType, do_not_specialize: Any) -> Any:
    return importlib.import_module("triton").jit(function, do_not_specialize=do_not_specialize)


def write_plugin(file: Path, definitions: Sequence[Definition]) -> None:
    pickled = io.BytesIO()
    pickler = _Pickler(pickled)
    for definition in definitions:
        try:
            pickler.dump(definition)
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            raise InvalidError(
                f"cannot send {definition.name} to a worker: {error}. {_ADVICE}"
            ) from error
    folders = [str(Path(folder).absolute()) for folder in sys.path]
    file.write_text(
        "from assay._shipping import receive\n\n"
        f"FOLDERS = {folders!a}\nPICKLED = {pickled.getvalue()!r}\n"
        f"__assay_shipped__ = receive(FOLDERS, PICKLED, {len(definitions)})\n"
    )


def receive(folders: list[str], pickled: bytes, count: int) -> list[Definition]:
    sys.path[:0] = folders
    unpickler = pickle.Unpickler(io.BytesIO(pickled))
    try:
        return [unpickler.load() for _ in range(count)]
    except AttributeError as error:
        raise InvalidError(
            f"a worker cannot find what a function uses: {error}. {_ADVICE}"
        ) from error
