"""assay.run("transpose"): see docs/python.md."""

from assay._binding import Binding, Given, Result, Use


def bind(matrix: Given) -> Binding:
    """The result is a view of the matrix's own memory, in the same order."""
    if len(matrix.shape) != 2:
        raise matrix.refuse("two axes")
    rows, cols = matrix.shape
    order = "F" if matrix.has_order("F") and not matrix.has_order("C") else "C"
    layout = "row" if order == "C" else "column"
    # With values=any, a variant that could change a NaN declines.
    settings = {"rows": rows, "cols": cols, "type": matrix.type, "layout": layout, "values": "any"}
    return Binding(settings, {"matrix": Use(matrix, order)}, Result((cols, rows), order=order))
