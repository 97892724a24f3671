"""assay.run("scan"): see docs/python.md."""

from assay._binding import Binding, Given, Use


def bind(
    values: Given,
    op: str = "sum",
    kind: str | None = None,
    initial: float | None = None,
    output: str | None = None,
    type: str | None = None,
) -> Binding:
    """Integers are added and multiplied in 64 bits, as in NumPy, unless the scan is in place."""
    if values.shape[1:] != ((2,) if op == "affine" else ()) or not values.shape:
        raise values.refuse("n x 2, the factors and offsets" if op == "affine" else "one axis")
    if type is None and values.type[0] == "c":
        raise values.refuse("real numbers")
    if type is None and values.type in ("f16", "bf16", "f32", "f64"):
        type = "f64" if values.type == "f64" else "f32"
    if type is None:
        narrow = values.type == "i32" and (op in ("min", "max") or output == "in_place")
        type = "i32" if narrow else "i64"
    settings = {"op": op, "kind": kind, "initial": initial, "output": output, "type": type}
    return Binding({**settings, "n": values.shape[0]}, {"values": Use(values)})
