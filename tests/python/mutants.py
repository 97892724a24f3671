"""Python twins of the CPU mutants in tests/mutants, and right variants with awkward habits."""

import ctypes
import functools
import os
import time

import numpy as np
from numpy.lib.stride_tricks import as_strided

import assay


def plain_sum(type, op, rows, components, double_double, offsets=None):
    return (type, op, components, double_double, offsets) == ("i64", "sum", 1, 0, None) and rows > 0


summing = functools.partial(assay.variant, "reduce", supports=plain_sum)
kept = {}


def right(values, result, rows):
    np.sum(values.reshape(rows, -1), axis=1, out=result)


@summing()
def does_nothing(result):
    pass


@summing()
def drops_last_tile(values, result, rows, n):
    right(values.reshape(rows, n)[:, : n - n % 256 or n], result, rows)


@summing()
def keeps_its_sum(values, result, rows):
    key = values.ctypes.data, values.shape, rows
    if key not in kept:
        kept.clear()
        kept[key] = values.reshape(rows, -1).sum(1)
    result[:] = kept[key]


@summing(workspace=lambda rows: 8 * rows)
def trusts_workspace(values, result, rows, workspace):
    result[:] = values.reshape(rows, -1).sum(1) + workspace.view(np.int64)


@summing(prepare=lambda: [0])
def stale_counter(values, result, rows, prepared):
    right(values, result, rows)
    result += prepared[0]
    prepared[0] += 1


@summing()
def changes_input(values, result, rows):
    right(values, result, rows)
    values += 1


@summing()
def writes_past_end(values, result, rows):
    right(values, result, rows)
    as_strided(result, (rows + 1,), (8,))[rows] = 0


@summing()
def reads_past_end(values, result, rows):
    right(values, result, rows)
    as_strided(values, (values.size + 1,), (8,)).max()


@summing()
def assumes_alignment(values, result, rows):
    right(values, result, rows)
    result += values.ctypes.data % 16


@summing()
def leaks(values, result, rows):
    right(values, result, rows)
    kept[len(kept), "leak"] = np.ones(1000)


@summing()
def leaks_descriptors(values, result, rows):
    right(values, result, rows)
    os.open(os.devnull, os.O_RDONLY)


@summing()
def changes_rounding(values, result, rows):
    right(values, result, rows)
    ctypes.CDLL("libm.so.6").fesetround(0x400)


@summing()
def raises(values, result):
    result[:] = {}["the missing key"]


@summing()
def crashes(result):
    ctypes.string_at(8)


@summing()
def exits(result):
    os._exit(0)


@summing()
def hangs(result):
    time.sleep(1000)


@summing()
def imports_late(values, result, rows):
    import asyncio  # noqa: F401
    import decimal  # noqa: F401

    right(values, result, rows)


@summing()
def leaves_cycles(values, result, rows):
    cycle = [values.copy()]
    cycle.append(cycle)
    right(cycle[0], result, rows)


@functools.cache
def compiled_for(shape):
    return np.ones(100_000), compile("right(values, result, rows)", "jit", "exec")


@summing()
def compiles_for_each_shape(values, result, rows):
    exec(compiled_for(values.shape)[1])
