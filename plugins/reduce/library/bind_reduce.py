"""assay.run("reduce"): see docs/python.md."""

from assay._binding import Binding, Given, Result, Use

_PARTS = {"c64": "f32", "c128": "f64"}


def bind(
    values: Given, offsets: Given | None = None, op: str = "sum", type: str | None = None
) -> Binding:
    """Reduces n, rows x n, or rows x n x components; with offsets, n or n x components."""
    shape = values.shape
    rank = 1 if offsets else 2
    if not 1 <= len(shape) <= rank + 1:
        raise values.refuse(
            "n or n x components" if offsets else "n, rows x n or rows x n x components"
        )
    components = shape[rank:]
    kind = type or _working_type(values.type, op)
    whole = (
        next((c for c, part in _PARTS.items() if part == kind), None)
        if values.type in _PARTS
        else kind
    )
    if whole is None or kind == "dd" or (values.type in _PARTS and op != "sum"):
        raise values.refuse("real numbers and a type of i32, i64, f32 or f64, or a complex sum")

    count = (components[0] if components else 1) * (2 if values.type in _PARTS else 1)
    settings = {"op": op, "type": kind, "components": count}
    uses = {"values": Use(values, type=whole)}
    if offsets is None:
        rows = shape[: min(len(shape), 2) - 1]
        settings |= {"rows": rows[0] if rows else 1, "n": shape[len(rows)]}
        return Binding(settings, uses, Result(rows + components, whole))
    starts = offsets.on_host()
    if starts.ndim != 1 or starts.size == 0 or starts[-1] != shape[0]:
        raise offsets.refuse(f"the start of each row, and then the number of values, {shape[0]}")
    result = Result((len(starts) - 1, *components), whole)
    return Binding(settings, uses, result, {"offsets": starts}, ("offsets",))


def _working_type(given: str, op: str) -> str:
    """Integers are added in 64 bits, as in NumPy."""
    if given in ("f16", "bf16", "f32", "c64"):
        return "f32"
    return "f64" if given in ("f64", "c128") else "i32" if given == "i32" and op != "sum" else "i64"
