"""assay.run("spread"): see docs/python.md."""

import math
from collections.abc import Sequence

from assay._binding import Binding, Given, Result, Use
from assay._errors import InvalidError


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
    """`kernel` is a word, as for --set, or a polynomial table, as for --input."""
    cells = "x".join(map(str, grid)) if isinstance(grid, tuple | list) else str(grid)
    dims = cells.lower().count("x") + 1
    if len(strengths.shape) not in (1, 2):
        raise strengths.refuse("M, or vectors x M")
    *vectors, count = strengths.shape
    by_point = points.shape == (count, dims)
    if not by_point and points.shape not in ((dims, count), (count,) if dims == 1 else None):
        raise points.refuse(f"{count} x {dims} or {dims} x {count}, for these strengths and grid")
    if points.type[0] == "c":
        raise points.refuse("real numbers")
    if not points.largest() <= 4 * period:
        raise InvalidError(f"points: need to be finite, and within 4 periods ({4 * period:g}) of 0")
    if isinstance(kernel, str) and kernel == "random":
        raise InvalidError("kernel=random is for generated cases")

    single = points.type == "f32" and strengths.type in ("f32", "c64")
    is_word = kernel is None or isinstance(kernel, str)
    settings = {
        "grid": cells,
        "points": count,
        "vectors": vectors[0] if vectors else 1,
        "type": type or ("f32" if single else "f64"),
        "tol": tol,
        "width": width,
        "sigma": sigma,
        "period": period,
        "kernel": kernel if is_word else None,
    }
    uses = {"points": Use(points, "F" if by_point else "C"), "strengths": Use(strengths)}
    files = {} if is_word else {"kernel": Given("kernel", kernel).on_host()}
    return Binding(settings, uses, Result(leading_one=vectors == [1]), files, ("kernel",))
