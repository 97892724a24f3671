"""assay.run("bisection"): see docs/python.md."""

from assay._binding import Binding, Given, Result, Use
from assay._errors import InvalidError
from assay._types import largest_of

Ends = str | tuple[float, float]


def bind(
    diagonal: Given,
    offdiagonal: Given,
    tol: float | None = None,
    index: Ends | None = None,
    value: Ends | None = None,
    type: str | None = None,
) -> Binding:
    if len(diagonal.shape) not in (1, 2) or diagonal.size == 0:
        raise diagonal.refuse("n or batch x n, with at least one entry")
    *batch, n = diagonal.shape
    if offdiagonal.shape != (*batch, n - 1):
        raise offdiagonal.refuse(f"the shape {(*batch, n - 1)}")
    kind = type or ("f32" if diagonal.type == offdiagonal.type == "f32" else "f64")
    for entries in (diagonal, offdiagonal):
        if entries.type[0] == "c":
            raise entries.refuse("real numbers")
        if not entries.largest() <= largest_of("f32" if kind == "f32" else "f64"):
            raise InvalidError(f"{entries.role}: has an entry that is not finite in {kind}")

    ends = {"index": index, "value": value}
    settings = {
        k: ":".join(map(str, v)) if isinstance(v, tuple | list) else v for k, v in ends.items()
    }
    uses = {"diagonal": Use(diagonal), "offdiagonal": Use(offdiagonal)}
    sizes = {"n": n, "batch": batch[0] if batch else 1, "tol": tol, "type": kind}
    result = Result(
        leading_one=batch == [1], length_from="found" if value is not None and not batch else None
    )
    return Binding({**settings, **sizes}, uses, result)
