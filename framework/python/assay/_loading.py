"""Imports a Python file as a plugin, and finds what it defines."""

import functools
import importlib.util
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from ._definitions import LOADING, Definition, defined, latest
from ._errors import InvalidError, is_installed
from ._installation import PACKAGE

_folders: set[Path] = set()


@dataclass(frozen=True)
class PluginFile:
    definitions: dict[str, Definition]
    modules: list[str]  #: The user's own files that it imports.


def file_of(module: ModuleType | None) -> str:
    file = getattr(module, "__dict__", {}).get("__file__")
    return os.path.realpath(file) if isinstance(file, str) and os.path.isfile(file) else ""


def _forget_namesakes(folder: Path) -> None:
    """An old and a new build have modules of the same names, and each must get its own."""
    for name, module in list(sys.modules.items()) if _folders - {folder} else []:
        top = name.partition(".")[0]
        if (folder / top).is_dir() or (folder / f"{top}.py").exists():
            file = Path(file_of(module))
            if any(
                file.is_relative_to(other / top) or file == other / f"{top}.py"
                for other in _folders - {folder}
            ):
                del sys.modules[name]
    _folders.add(folder)


def import_file(file: Path) -> ModuleType:
    """Imports it under its own name, as its neighbours would, unless that name is taken."""
    _forget_namesakes(file.parent)
    sys.path.insert(0, str(file.parent))
    name = file.stem
    if file_of(sys.modules.get(name)) == str(file):
        return sys.modules[name]
    if name in sys.modules or not name.isidentifier():
        name = f"assay_plugin_{len(sys.modules)}"
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    LOADING.append(file)
    try:
        # A cached copy would hide an edit that keeps the file's size and the second of its time.
        exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    finally:
        LOADING.pop()
    return module


def _own_modules() -> list[str]:
    package = os.path.dirname(os.path.realpath(PACKAGE / "__init__.py"))
    files = {file_of(module) for name, module in list(sys.modules.items()) if name != "__main__"}
    return sorted(f for f in files if f and not is_installed(f) and not f.startswith(package))


@functools.cache
def load(file: Path) -> PluginFile:
    earlier = defined()
    module = import_file(file)
    # An earlier plugin may have imported this file, or one that it imports.
    seen = [value for value in vars(module).values() if isinstance(value, Definition)]
    own = [d for d in earlier if os.path.realpath(d.origin) == str(file)]
    new = [d for d in defined() if d not in earlier]
    found = vars(module).get("__assay_shipped__") or [*own, *new, *seen]
    operations = [getattr(definition, "operation", None) for definition in found]
    definitions: dict[str, Definition] = {}
    for definition in [*(one for one in operations if one), *found]:
        if definitions.setdefault(definition.name, definition) is not definition:
            raise InvalidError(f"defines {definition.name} twice; give one of them name=")
    if not definitions:
        raise InvalidError("defines no variant or operation; see assay.variant and assay.operation")
    return PluginFile(definitions, [other for other in _own_modules() if other != str(file)])


def member(file: Path, name: str) -> Definition:
    """Finds a definition of the file, also in a module that an earlier plugin imported first."""
    found = load(file).definitions.get(name)
    return found or latest()[name]
