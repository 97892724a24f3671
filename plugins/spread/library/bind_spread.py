"""assay.run("spread"): see docs/python.md."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from assay._binding import Binding, Given, Result, Use
from assay._errors import InvalidError


def bind_points(
    points: Given, dims: int, data: Given, settings: dict[str, Any], kernel: object
) -> Binding:
    """Returns a binding of the points and the kernel, which interp shares.

    `kernel` is a word, as for --set, or a polynomial table, as for --input.
    """
    if len(points.shape) == 2 and points.shape[1] == dims:
        count, order = points.shape[0], "F"
    elif points.shape[:-1] == (dims,) or (dims == 1 and len(points.shape) == 1):
        count, order = points.shape[-1], "C"
    else:
        raise points.refuse(f"M x {dims} or {dims} x M, for this grid")
    if points.type[0] == "c":
        raise points.refuse("real numbers")
    if not points.largest() <= (limit := 4 * settings["period"]):
        raise InvalidError(f"points: need to be finite, and within 4 periods ({limit:g}) of 0")
    if isinstance(kernel, str) and kernel == "random":
        raise InvalidError("kernel=random is for generated cases")

    single = points.type == "f32" and data.type in ("f32", "c64")
    is_word = kernel is None or isinstance(kernel, str)
    found = {
        "points": count,
        "type": settings["type"] or ("f32" if single else "f64"),
        "kernel": kernel if is_word else None,
    }
    uses = {"points": Use(points, order), data.role: Use(data)}
    files = {} if is_word else {"kernel": Given("kernel", kernel).on_host()}
    return Binding(settings | found, uses, Result(), files, ("kernel",))


def bind(
    points: Given,
    strengths: Given,
    grid: str | int | Sequence[int],
    tol: float | None = None,
    width: int | None = None,
    sigma: float | None = None,
    period: float = 2 * math.pi,
    kernel: object = None,
    type: str | None = None,
) -> Binding:
    cells = "x".join(map(str, grid)) if isinstance(grid, tuple | list) else str(grid)
    if len(strengths.shape) not in (1, 2):
        raise strengths.refuse("M, or vectors x M")
    *vectors, count = strengths.shape
    settings = {"tol": tol, "width": width, "sigma": sigma, "period": period, "type": type}
    sizes = {"grid": cells, "vectors": vectors[0] if vectors else 1}
    binding = bind_points(points, cells.lower().count("x") + 1, strengths, settings | sizes, kernel)
    if binding.settings["points"] != count:
        raise strengths.refuse(f"{binding.settings['points']} in each vector, one for each point")
    return replace(binding, result=Result(leading_one=vectors == [1]))
