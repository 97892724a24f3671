"""assay.run("scan"): see docs/python.md."""

from assay._binding import Binding, Given, Result, Use


def bind(
    values: Given,
    op: str = "sum",
    kind: str | None = None,
    initial: float | None = None,
    output: str | None = None,
    type: str | None = None,
    offsets: Given | None = None,
) -> Binding:
    """Integers are added and multiplied in 64 bits, as in NumPy, unless the scan is in place."""
    shape = values.shape
    if op == "affine":
        if len(shape) < 2 or shape[-1] != 2:
            raise values.refuse("n x 2, the factors and offsets")
        shape = shape[:-1]
    if not 1 <= len(shape) <= (1 if offsets else 2):
        raise values.refuse("one axis" if offsets else "n, or rows x n")
    if type is None and values.type[0] == "c":
        raise values.refuse("real numbers")
    if type is None and values.type in ("f16", "bf16", "f32", "f64"):
        type = "f64" if values.type == "f64" else "f32"
    if type is None:
        narrow = values.type == "i32" and (op in ("min", "max") or output == "in_place")
        type = "i32" if narrow else "i64"
    settings = {"op": op, "kind": kind, "initial": initial, "output": output, "type": type}
    uses = {"values": Use(values)}
    if offsets is None:
        rows = shape[0] if len(shape) == 2 else None
        result = Result(leading_one=rows == 1)
        return Binding({**settings, "rows": rows, "n": shape[-1]}, uses, result)
    starts = offsets.on_host()
    if starts.ndim != 1 or starts.size == 0 or starts[-1] != shape[0]:
        raise offsets.refuse(f"the start of each row, and then the number of values, {shape[0]}")
    return Binding(settings, uses, Result(), {"offsets": starts}, ("offsets",))
