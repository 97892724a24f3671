"""assay.run("nufft"): see docs/python.md."""

import importlib
import math
from collections.abc import Sequence

import numpy as np

from assay._binding import Binding, Given, Result, Use
from assay._errors import InvalidError
from assay._types import largest_of


def _use(coordinates: Given, dims: int) -> tuple[int, Use]:
    """Returns their count too."""
    shape = coordinates.shape
    if coordinates.type[0] == "c":
        raise coordinates.refuse("real numbers")
    if len(shape) == 2 and shape[1] == dims:
        return shape[0], Use(coordinates, "F")
    if shape[:-1] == (dims,) or (dims == 1 and len(shape) == 1):
        return shape[-1], Use(coordinates, "C")
    raise coordinates.refuse(f"M x {dims} or {dims} x M")


def _ranges(use: Use, dims: int, kind: str) -> list[list[float]]:
    """Returns the least coordinate along each axis, and then the greatest. It waits for a GPU."""
    given = use.given
    if given.size == 0:
        return [[0.0] * dims] * 2
    array = given.array.reshape(1, -1) if dims == 1 else given.array
    rows = array.T if use.order == "F" and dims > 1 else array
    ranges = [[float(row.min()) for row in rows], [float(row.max()) for row in rows]]
    if not all(abs(bound) <= largest_of(kind) for side in ranges for bound in side):
        raise InvalidError(f"{given.role}: has a coordinate that is not finite in {kind}")
    return ranges


def _dims_of(arrays: list[Given], allowed: set[int]) -> int:
    for array in arrays:
        allowed = allowed & (set(array.shape) if len(array.shape) == 2 else {1})
    if len(allowed) != 1:
        raise arrays[0].refuse(
            "M x d, with a d from 1 to 3 that the other arrays leave in no doubt"
        )
    return allowed.pop()


def bind(
    points: Given,
    strengths: Given | None = None,
    coefficients: Given | None = None,
    frequencies: Given | None = None,
    modes: str | int | Sequence[int] | None = None,
    kind: int | None = None,
    dims: int | None = None,
    tol: float | None = None,
    sign: int | None = None,
    order: str | None = None,
    period: float = 2 * math.pi,
    type: str | None = None,
) -> Binding:
    """The arrays say which kind it is. `dims` is needed only where their shapes are ambiguous."""
    implied = 2 if coefficients else 3 if frequencies else 1
    data = coefficients or strengths
    given = [bool(strengths), modes is not None, bool(coefficients), bool(frequencies)]
    if data is None or kind not in (None, implied) or sum(given) != (1 if implied == 2 else 2):
        raise TypeError(
            "nufft takes strengths and modes for kind 1, coefficients for kind 2, or strengths and "
            "frequencies for kind 3"
        )
    if points.library.name == "cupy":  # This loads CuPy's own cuFFT, which may be on no path.
        importlib.import_module("cupy.cuda.cufft")
    places = [points, frequencies] if frequencies else [points]
    rank = len(data.shape)
    sides = "x".join(map(str, modes)) if isinstance(modes, tuple | list) else str(modes)
    if implied == 1:
        dims = sides.lower().count("x") + 1
    elif dims is None:
        dims = _dims_of(places, {1, 2, 3} & ({rank, rank - 1} if coefficients else {1, 2, 3}))

    own_rank = dims if coefficients else 1
    vectors = data.shape[: rank - own_rank]
    if rank - own_rank not in (0, 1):
        raise data.refuse(f"{own_rank} axes, after one for any vectors")
    single = all(one.type == "f32" for one in places) and data.type in ("f32", "c64")
    precision = type or ("f32" if single else "f64")
    settings = {"kind": implied, "tol": tol, "sign": sign, "order": order, "period": period}
    settings |= {"type": precision, "vectors": vectors[0] if vectors else 1}
    uses, bounds = {}, []
    for one in places:
        settings[one.role], uses[one.role] = _use(one, dims)
        bounds += _ranges(uses[one.role], dims, "f32" if precision == "f32" else "f64")
    if coefficients:
        sides = "x".join(map(str, data.shape[::-1][:dims]))
    elif data.shape[-1] != settings["points"]:
        raise data.refuse(f"{settings['points']} in each vector, one for each point")

    files = {"bounds": np.array(bounds)} if frequencies else {}
    settings["modes"] = None if frequencies else sides
    return Binding(
        settings, uses | {data.role: Use(data)}, Result(leading_one=vectors == (1,)), files
    )
