"""Non-uniform FFTs with the calls of FINUFFT's Python package, on NumPy, CuPy and PyTorch arrays.

`import assay.nufft as finufft` runs a program that was written for finufft or cufinufft. As there,
the first coordinate goes with the modes' first axis. See docs/nufft.md.
"""

import contextlib
import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

import assay
from assay._arrays import GpuLibrary
from assay._binding import Given
from assay._errors import InvalidError, suggestion

# These tune FINUFFT's own kernels or its messages, and do not change what is computed.
_IGNORED = frozenset(
    """allow_eps_too_small debug fftw maxbatchsize nthreads showwarn spread_debug spread_kerevalmeth
    spread_kerformula spread_kerpad spread_max_sp_size spread_nthr_atomic spread_sort spread_thread
    upsampfac gpu_binsizex gpu_binsizey gpu_binsizez gpu_device_id gpu_kerevalmeth gpu_maxbatchsize
    gpu_maxsubprobsize gpu_method gpu_np gpu_obinsizex gpu_obinsizey gpu_obinsizez
    gpu_sort""".split()
)
# These can have only their defaults.
_LACKING = {
    "spreadinterponly": 'use assay.run("spread") or assay.run("interp")',
    "gpu_spreadinterponly": 'use assay.run("spread") or assay.run("interp")',
    "gpu_stream": "make it the current stream of CuPy or PyTorch instead",
}
_PRECISIONS = {"complex64": "f32", "complex128": "f64"}
_COMPLEX = {"f32": "c64", "f64": "c128"}


def _precision_of(dtype: Any) -> str:
    text = str(dtype)
    name = text.removeprefix("torch.") if text.startswith("torch.") else np.dtype(dtype).name
    if name not in _PRECISIONS:
        raise InvalidError(f"dtype={dtype}: needs complex64 or complex128")
    return _PRECISIONS[name]


def _on_device_of(array: Given) -> contextlib.AbstractContextManager[Any]:
    """CuPy allocates on the current device."""
    if isinstance(array.library, GpuLibrary) and array.device is not None:
        return array.library.on_device(array.device)
    return contextlib.nullcontext()


class Plan:
    """Transforms of one type and size. Call `setpts`, and then `execute` any number of times.

    `n_modes_or_dim` is the modes along each axis, or for type 3 the dimension. `isign` is -1 by
    default for type 2, and 1 for the others. With no `dtype`, the points' precision is used.
    `modeord=1` puts the modes in an FFT's order. `variant` names one other than the tuned one.
    """

    def __init__(
        self,
        nufft_type: int,
        n_modes_or_dim: int | Sequence[int],
        n_trans: int = 1,
        eps: float = 1e-6,
        isign: int | None = None,
        dtype: Any = None,
        *,
        modeord: int = 0,
        variant: str = "nufft",
        **options: Any,
    ) -> None:
        for name, value in options.items():
            if name in _LACKING and value:
                raise InvalidError(f"{name} is not supported; {_LACKING[name]}")
            if name not in _IGNORED and name not in _LACKING:
                close = suggestion(name, [*_IGNORED, "modeord", "n_trans", "isign", "eps"])
                raise TypeError(f"there is no option '{name}'{close}")
        if nufft_type not in (1, 2, 3):
            raise InvalidError(f"nufft_type={nufft_type!r}: needs 1, 2 or 3")
        sides = tuple(map(operator.index, np.atleast_1d(n_modes_or_dim)))
        self.type, self.n_trans = int(nufft_type), operator.index(n_trans)
        self.n_modes = () if nufft_type == 3 else sides
        self.dim = sides[0] if nufft_type == 3 and len(sides) == 1 else len(self.n_modes)
        if self.dim not in (1, 2, 3) or min(sides) < 1:
            need = "a dimension of 1, 2 or 3" if nufft_type == 3 else "1 to 3 positive numbers"
            raise InvalidError(f"n_modes_or_dim={n_modes_or_dim!r}: needs {need}")
        if self.n_trans < 1:
            raise InvalidError(f"n_trans={n_trans}: needs at least 1")
        if modeord not in (0, 1):
            raise InvalidError(f"modeord={modeord!r}: needs 0 or 1")
        self._asked = None if dtype is None else _precision_of(dtype)
        self._precision = self._asked or "f64"
        self._sign = (-1 if nufft_type == 2 else 1) if isign is None else 1 if isign >= 0 else -1
        self._settings: dict[str, Any] = {
            "tol": eps,
            "order": "fft" if modeord and nufft_type != 3 else None,
        }
        self._variant = variant
        self._places: list[Given] = []  # The points, and then any frequencies.
        self._plans: dict[bool, assay.Plan] = {}  # The key is true for the adjoint.

    @property
    def dtype(self) -> "np.dtype[Any]":
        return np.dtype(np.complex64 if self._precision == "f32" else np.complex128)

    def setpts(
        self,
        x: Any = None,
        y: Any = None,
        z: Any = None,
        s: Any = None,
        t: Any = None,
        u: Any = None,
    ) -> None:
        """Copies and sorts the points, and for type 3 the frequencies. Any finite ones will do."""
        self._places, self._plans = [], {}
        named = {"x": x, "y": y, "z": z, "s": s, "t": t, "u": u}
        groups = ["xyz"[: self.dim], "stu"[: self.dim]][: 2 if self.type == 3 else 1]
        wanted = "".join(groups)
        if "".join(name for name, array in named.items() if array is not None) != wanted:
            raise TypeError(f"setpts needs {', '.join(wanted)}, and no other array, for this plan")
        arrays = {name: Given(name, named[name]) for name in wanted}
        is_single = all(one.type == "f32" for one in arrays.values())
        self._precision = self._asked or ("f32" if is_single else "f64")
        with _on_device_of(home := arrays["x"]):
            places = [self._stacked([arrays[name] for name in group], home) for group in groups]
        self._plans[False] = self._plan_of(places, adjoint=False)
        self._places = places

    def execute(self, data: Any, out: Any = None) -> Any:
        """Returns the transform. With `n_trans` over 1, the first axis counts the vectors."""
        return self._apply(data, out, adjoint=False)

    def execute_adjoint(self, data: Any, out: Any = None) -> Any:
        """Returns the adjoint of `execute`. The first call sets it up, with memory of its own."""
        return self._apply(data, out, adjoint=True)

    def _stacked(self, axes: list[Given], home: Given) -> Given:
        """Returns an array with a row for each point, whose columns are contiguous and reversed."""
        library, count = home.library, axes[0].size
        rows = library.empty((self.dim, count), self._precision, home.device)
        for row, one in enumerate(reversed(axes)):
            if (one.library, one.device) != (library, home.device):
                raise TypeError(f"{one.role}: needs the library and the device of x")
            if one.shape != (count,) or one.type[0] == "c":
                raise one.refuse(f"a vector of {count} real numbers")
            rows[row] = library.dense(one.array, one.type, "C")
        return Given("points", rows.T)

    def _shapes(self, places: list[Given], adjoint: bool) -> list[tuple[int, ...]]:
        """Returns the shapes of one vector of the input and of the result."""
        at_points, *others = (place.shape[:1] for place in places)
        shapes = [at_points, others[0] if others else self.n_modes]
        return shapes[:: -1 if (self.type == 2) != adjoint else 1]

    def _role(self, adjoint: bool) -> str:
        return "coefficients" if self.type == (1 if adjoint else 2) else "strengths"

    def _plan_of(self, places: list[Given], adjoint: bool) -> assay.Plan:
        shape = (self.n_trans, *self._shapes(places, adjoint)[0])
        places = places[:: -1 if adjoint else 1]
        home, role = places[0], self._role(adjoint)
        keywords: dict[str, Any] = dict(
            zip(("points", "frequencies"), (p.array for p in places), strict=False)
        )
        if role == "strengths" and self.type != 3:
            keywords["modes"] = self.n_modes[::-1]
        # A plan needs only its input's shape, so every element of this one is the same.
        with _on_device_of(home):
            one = home.library.empty((1,), _COMPLEX[self._precision], home.device)
        keywords[role] = home.library.module.broadcast_to(one, shape)
        sign = -self._sign if adjoint else self._sign
        return assay.Plan(self._variant, dims=self.dim, sign=sign, **self._settings, **keywords)

    def _apply(self, data: Any, out: Any, adjoint: bool) -> Any:
        if not self._places:
            raise InvalidError("the plan has no points: call setpts first")
        if adjoint not in self._plans:
            self._plans[adjoint] = self._plan_of(self._places, adjoint)
        given, (own, result) = Given("data", data), self._shapes(self._places, adjoint)
        whole = (self.n_trans, *own)
        if given.shape != whole and (self.n_trans > 1 or given.shape != own):
            raise given.refuse(f"the shape {whole if self.n_trans > 1 else own}")
        kind = _COMPLEX[self._precision]
        if given.type not in (kind, self._precision):
            raise TypeError(f"data: got {given.type}, needs {kind} to match the plan")
        array = given.array
        if given.type != kind:
            with _on_device_of(given):
                array = given.library.dense(array, kind, "C")
        is_lone = out is not None and self.n_trans == 1 and tuple(np.shape(out)) == result
        found = self._plans[adjoint](
            out=out[None] if is_lone else out,
            **{self._role(adjoint): array if given.shape == whole else array[None]},
        )
        return out if out is not None else found if given.shape == whole else found[0]


def _once(kind: int, places: list[Any], data: Any, n_modes: Any, out: Any, **options: Any) -> Any:
    """The functions below plan one transform and execute it."""
    dim = len(places) // (2 if kind == 3 else 1)
    given = Given("data", data)
    rank = dim if kind == 2 else 1
    if kind == 1 and n_modes is None and out is None:
        raise TypeError("needs n_modes or out")
    if kind == 1 and n_modes is not None:
        sides = tuple(n_modes) if np.ndim(n_modes) else (n_modes,) * dim
    else:
        sides = (dim,) if kind == 3 else tuple(given.shape if kind == 2 else out.shape)[-dim:]
    if given.type in ("c64", "c128"):
        options.setdefault("dtype", "complex64" if given.type == "c64" else "complex128")
    plan = Plan(kind, sides, math.prod(given.shape[:-rank]), **options)
    plan.setpts(**dict(zip("xyz"[:dim] + "stu"[:dim], places, strict=False)))
    return plan.execute(data, out)


def nufft1d1(
    x: Any,
    c: Any,
    n_modes: Any = None,
    out: Any = None,
    eps: float = 1e-6,
    isign: int = 1,
    **options: Any,
) -> Any:
    return _once(1, [x], c, n_modes, out, eps=eps, isign=isign, **options)


def nufft2d1(
    x: Any,
    y: Any,
    c: Any,
    n_modes: Any = None,
    out: Any = None,
    eps: float = 1e-6,
    isign: int = 1,
    **options: Any,
) -> Any:
    return _once(1, [x, y], c, n_modes, out, eps=eps, isign=isign, **options)


def nufft3d1(
    x: Any,
    y: Any,
    z: Any,
    c: Any,
    n_modes: Any = None,
    out: Any = None,
    eps: float = 1e-6,
    isign: int = 1,
    **options: Any,
) -> Any:
    return _once(1, [x, y, z], c, n_modes, out, eps=eps, isign=isign, **options)


def nufft1d2(
    x: Any, f: Any, out: Any = None, eps: float = 1e-6, isign: int = -1, **options: Any
) -> Any:
    return _once(2, [x], f, None, out, eps=eps, isign=isign, **options)


def nufft2d2(
    x: Any, y: Any, f: Any, out: Any = None, eps: float = 1e-6, isign: int = -1, **options: Any
) -> Any:
    return _once(2, [x, y], f, None, out, eps=eps, isign=isign, **options)


def nufft3d2(
    x: Any,
    y: Any,
    z: Any,
    f: Any,
    out: Any = None,
    eps: float = 1e-6,
    isign: int = -1,
    **options: Any,
) -> Any:
    return _once(2, [x, y, z], f, None, out, eps=eps, isign=isign, **options)


def nufft1d3(
    x: Any, c: Any, s: Any, out: Any = None, eps: float = 1e-6, isign: int = 1, **options: Any
) -> Any:
    return _once(3, [x, s], c, None, out, eps=eps, isign=isign, **options)


def nufft2d3(
    x: Any,
    y: Any,
    c: Any,
    s: Any,
    t: Any,
    out: Any = None,
    eps: float = 1e-6,
    isign: int = 1,
    **options: Any,
) -> Any:
    return _once(3, [x, y, s, t], c, None, out, eps=eps, isign=isign, **options)


def nufft3d3(
    x: Any,
    y: Any,
    z: Any,
    c: Any,
    s: Any,
    t: Any,
    u: Any,
    out: Any = None,
    eps: float = 1e-6,
    isign: int = 1,
    **options: Any,
) -> Any:
    return _once(3, [x, y, z, s, t, u], c, None, out, eps=eps, isign=isign, **options)
