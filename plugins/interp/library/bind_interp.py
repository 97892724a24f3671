"""assay.run("interp"): see docs/python.md."""

import importlib
import math
from dataclasses import replace

from assay._binding import Binding, Given, Result


def bind(
    points: Given,
    values: Given,
    tol: float | None = None,
    width: int | None = None,
    sigma: float | None = None,
    period: float = 2 * math.pi,
    kernel: object = None,
    type: str | None = None,
) -> Binding:
    """The points say how many of the values' axes are the grid's."""
    rank = len(values.shape)
    sides = points.shape[::-1] if len(points.shape) == 2 else (1,)
    possible = {side for side in sides if 1 <= side <= 3 and side in (rank, rank - 1)}
    if len(possible) != 1:
        need = "an axis for each of the points' coordinates, after one for any vectors"
        raise values.refuse(f"{need}; points of shape {points.shape} do not say which those are")
    dims = possible.pop()
    vectors = values.shape[:-dims]
    grid = "x".join(map(str, values.shape[-dims:][::-1]))
    settings = {"tol": tol, "width": width, "sigma": sigma, "period": period, "type": type}
    sizes = {"grid": grid, "vectors": vectors[0] if vectors else 1}
    spread = importlib.import_module("assay._binders.bind_spread")
    binding: Binding = spread.bind_points(points, dims, values, settings | sizes, kernel)
    return replace(binding, result=Result(leading_one=vectors == (1,)))
