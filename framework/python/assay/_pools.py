"""Meters and trims the GPU memory pools of PyTorch and CuPy, if the plugins use them."""

import sys
from typing import Any

#: A pool may keep this much that is not in use. More would take memory from the large cases.
_MAX_IDLE_BYTES = 1 << 30


def _torch_cuda() -> Any:
    cuda = getattr(sys.modules.get("torch"), "cuda", None)
    return cuda if cuda is not None and cuda.is_initialized() else None


class PoolMeter:
    def __init__(self) -> None:
        self._cupy_pool: Any = None
        self._cupy_peak = 0
        self._start = 0

    def _watch(self, cupy: Any) -> None:
        """CuPy records no peak, so a hook does."""
        pool = self._cupy_pool = cupy.get_default_memory_pool()

        def note(_hook: Any, **_facts: Any) -> None:
            self._cupy_peak = max(self._cupy_peak, pool.used_bytes())

        type("Peak", (cupy.cuda.MemoryHook,), {"malloc_postprocess": note})().__enter__()

    def read(self) -> tuple[int, int]:
        """Returns the peak and the net bytes that were taken since the last call."""
        now = peak = 0
        if cuda := _torch_cuda():
            taken = cuda.memory_stats_as_nested_dict()["allocated_bytes"]["all"]
            now, peak = taken["current"], taken["peak"]
            cuda.reset_peak_memory_stats()
        if self._cupy_pool is None and "cupy" in sys.modules:
            self._watch(sys.modules["cupy"])
        if self._cupy_pool is not None:
            used = self._cupy_pool.used_bytes()
            now, peak = now + used, peak + max(self._cupy_peak, used)
            self._cupy_peak = used
        start, self._start = self._start, now
        return peak - start, now - start


def trim_pools() -> None:
    if cuda := _torch_cuda():
        stats = cuda.memory_stats_as_nested_dict()
        reserved, used = (
            stats[key]["all"]["current"] for key in ("reserved_bytes", "allocated_bytes")
        )
        if reserved - used > _MAX_IDLE_BYTES:
            cuda.empty_cache()
    if "cupy" in sys.modules:
        pool = sys.modules["cupy"].get_default_memory_pool()
        if pool.free_bytes() > _MAX_IDLE_BYTES:
            pool.free_all_blocks()
