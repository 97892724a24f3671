"""Calls a user's function with those of the available values that its parameters name."""

import inspect
from collections.abc import Callable, Collection, Mapping
from typing import Any

from ._errors import Error


def wanted_by(function: Callable[..., Any], available: Collection[str]) -> list[str]:
    """A parameter with a default may name what a case lacks, and **keywords takes everything."""
    wanted = []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            return list(available)
        if name in available:
            wanted.append(name)
        elif (
            parameter.default is parameter.empty and parameter.kind is not parameter.VAR_POSITIONAL
        ):
            raise Error(
                f"{getattr(function, '__name__', function)} has the parameter '{name}', and this "
                f"case has only {', '.join(available)}"
            )
    return wanted


def call_by_name(function: Callable[..., Any], values: Mapping[str, Any]) -> Any:
    return function(**{name: values[name] for name in wanted_by(function, values)})


def evaluate(value: Any, values: Mapping[str, Any]) -> Any:
    """Returns a value that was given either as itself or as a function."""
    return call_by_name(value, values) if callable(value) else value
