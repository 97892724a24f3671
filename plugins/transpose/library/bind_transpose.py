"""assay.run("transpose"): see docs/python.md."""

from assay._binding import Binding, Given, Result, Use


def bind(matrix: Given) -> Binding:
    """The result is a view of the matrix's own memory, in the same order."""
    if len(matrix.shape) not in (2, 3):
        raise matrix.refuse("two axes, or three for a batch")
    *batch, rows, cols = matrix.shape
    order = "F" if not batch and matrix.has_order("F") and not matrix.has_order("C") else "C"
    layout = "row" if order == "C" else "column"
    # With values=any, a variant that could change a NaN declines.
    settings = {"rows": rows, "cols": cols, "type": matrix.type, "layout": layout, "values": "any"}
    if batch:
        settings["batch"] = batch[0]
    result = Result((*batch, cols, rows), order=order)
    return Binding(settings, {"matrix": Use(matrix, order)}, result)
