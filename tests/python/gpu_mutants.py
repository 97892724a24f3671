"""Python twins of the GPU mutants in tests/mutants, and right variants with awkward habits."""

import functools
import time

import cupy
import torch
from mutants import plain_sum

import assay

summing = functools.partial(assay.variant, "reduce", device="cuda", supports=plain_sum)
kept = {}


def right(values, result, rows):
    torch.sum(values.view(rows, -1), 1, out=result)


@functools.cache
def side():
    return torch.cuda.Stream()


@summing()
def side_stream(values, result, rows):
    time.sleep(0.002)  # A slow caller must not hide it.
    with torch.cuda.stream(side()):
        right(values, result, rows)


@summing()
def does_not_join(values, result, rows):
    side().wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side()):
        right(values, result, rows)


@summing(arrays="cupy")
def default_stream(values, result, rows):
    with cupy.cuda.Stream.null:
        values.reshape(rows, -1).sum(1, out=result)


@summing()
def waits(values, result, rows):
    right(values, result, rows)
    result[0].item()


@summing()
def cached_result(values, result, rows):
    key = values.data_ptr(), values.shape
    if key not in kept:
        kept[key] = values.view(rows, -1).sum(1)
    result.copy_(kept[key])


@summing()
def leaks_in_torch(values, result, rows):
    right(values, result, rows)
    kept[len(kept)] = result.clone()


@summing(arrays="cupy")
def leaks_in_cupy(values, result, rows):
    kept[len(kept)] = result[:] = values.reshape(rows, -1).sum(1)


@summing(arrays="cupy")
def faults(result):
    cupy.RawKernel('extern "C" __global__ void f(long long* p) { p[1LL << 40] = 0; }', "f")(
        (1,), (1,), (result,)
    )


@summing()
def torch_temporaries(values, rows):
    return (values + 1 - 1).view(rows, -1).sum(1)


@summing(arrays="cupy")
def cupy_temporaries(values, rows):
    return (values + 1 - 1).reshape(rows, -1).sum(1)


@summing(synchronises=True)
def declares_its_wait(values, result, rows):
    waits(values, result, rows)
