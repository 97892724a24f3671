"""Presents an operation in Python through the C ABI."""

import ctypes
import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from . import _abi, _types
from ._arguments import call_by_name
from ._arrays import adopt, host_view, library_named
from ._errors import Error, InvalidError
from ._installation import worker_module
from ._judge import Expectation

if TYPE_CHECKING:
    from ._operation import Operation

_MAX_ELEMENTS = 1 << 40
#: The reference and the judge hold about this many bytes for each element.
_JUDGE_BYTES = 64
_IS_MATRIX = 1


def label_of(settings: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={value}" for name, value in settings.items())


def _stored(buffer: _abi.Buffer) -> _types.HostArray:
    return host_view(buffer.data, buffer.extents, _types.NAMES[buffer.type])


def _wide(buffer: _abi.Buffer) -> _types.HostArray:
    return _types.widened(_stored(buffer), _types.NAMES[buffer.type])


class _Case:
    def __init__(self, operation: "Operation", request: _abi.Request) -> None:
        self.operation = operation
        self.seed = request.run_seed
        self.files = request.given[0].named_buffers()
        self.settings = operation.settings_for(
            _abi.values_in(request.given[0].scalars),
            {name: (f.extents, _types.NAMES[f.type]) for name, f in self.files.items()},
        )
        self.expectations: dict[str, Expectation] = {}

        buffers = [self._buffer(name) for name in operation.buffers]
        counts = [math.prod(buffer.extents) for buffer in buffers]
        sizes = [_types.STORAGE[_types.NAMES[buffer.type]].itemsize for buffer in buffers]
        scalars = {name: value for name, value in self.settings.items() if name != "values"}
        self.facts = _abi.Case(
            problem=ctypes.pointer(_abi.Problem.of(buffers, scalars)),
            label=label_of(self.settings),
            items=max(counts),
            bytes=sum(count * size for count, size in zip(counts, sizes, strict=True)),
            judge_bytes=_JUDGE_BYTES * max(counts),
            cost=40 * sum(counts),
        )

    def _buffer(self, name: str) -> _abi.Buffer:
        declared = self.operation.buffers[name]
        kind = declared.type or self.settings["type"]
        shape = self.operation.shape_of(name, self.settings)
        if min(shape, default=0) < 0 or math.prod(max(side, 1) for side in shape) > _MAX_ELEMENTS:
            raise InvalidError(f"{label_of(self.settings)}: '{name}' needs 0 to 2^40 elements")
        if name in self.files and not _types.converts(_types.NAMES[self.files[name].type], kind):
            raise InvalidError(f"{name}: got {_types.NAMES[self.files[name].type]}, needs {kind}")
        buffer = _abi.Buffer(name=name, type=_types.CODES[kind], access=declared.access)
        buffer.extents, buffer.independent = shape, 1
        return buffer

    def fill(self, address: int) -> None:
        buffer = _abi.Buffer.read(address)
        file, kind = self.files.get(buffer.name.decode()), _types.NAMES[buffer.type]
        if file is not None:
            _stored(buffer)[...] = _types.rounded(_wide(file), kind)
            return
        values, seed = self.settings["values"].encode(), ctypes.c_uint64(self.seed)
        finite = ctypes.c_bool(self.operation.finite)
        worker_module().assay_python_fill(ctypes.c_void_p(address), values, seed, finite)

    def expect(self, address: int) -> None:
        operation, buffers = self.operation, _abi.Problem.read(address).named_buffers()
        asarray = library_named(operation.arrays).module.asarray
        inputs = {name: asarray(_wide(buffers[name])) for name in operation.inputs}
        returned = call_by_name(operation.reference, self.settings | inputs)
        results = returned if isinstance(returned, tuple) else (returned,)
        outputs = [name for name in buffers if name not in operation.inputs]
        if len(results) != len(outputs) or any(result is None for result in results):
            raise Error(f"the reference must return its outputs: {', '.join(outputs)}")
        # The reference may have changed its own copies of the inputs.
        named = operation.tolerance.names([*self.settings, *operation.inputs])
        context = self.settings | {n: _wide(buffers[n]) for n in operation.inputs if n in named}
        for name, result in zip(outputs, results, strict=True):
            library, array = adopt(name, result)
            if tuple(array.shape) != buffers[name].extents:
                raise Error(
                    f"the reference returned the shape {tuple(array.shape)} for '{name}', which is "
                    f"declared as {buffers[name].extents}; see assay.output"
                )
            kind = _types.NAMES[buffers[name].type]
            expected = library.to_host(array)
            self.expectations[name] = Expectation(
                name, kind, expected, operation.tolerance, context
            )

    def judge(self, address: int, _accuracy: bytes, result: int) -> None:
        buffers = _abi.Problem.read(address).named_buffers()
        judgement = _abi.Judgement.from_address(result)
        for name, expectation in self.expectations.items():
            found = expectation.judge(_stored(buffers[name]))
            judgement.error_share = max(judgement.error_share, found.error_share)
            judgement.relative_error = max(judgement.relative_error, found.relative_error)
            if found.fault:
                judgement.reason.write(found.fault)
                return
        judgement.passed = 1


def operation_table(operation: "Operation") -> _abi.Operation:
    cases: dict[int, _Case] = {}

    def open_case(request: int, result: Any) -> None:
        case = _Case(operation, _abi.Request.read(request))
        result[0] = ctypes.addressof(case.facts)
        cases[result[0]] = case

    def step(method: Callable[..., None]) -> Callable[..., int]:
        return _abi.guarded(lambda case, *rest: method(cases[case], *rest), True)

    roles = [
        _abi.Parameter(
            name=name,
            help=" x ".join("?" if callable(e) else str(e) for e in declared.extents),
            text_form=_IS_MATRIX if len(declared.extents) > 1 else 0,
        )
        for name, declared in operation.buffers.items()
        if declared.access == _abi.INPUT
    ]
    table = _abi.Operation(
        name=operation.name,
        summary=operation.summary,
        unit="elements",
        accuracies="rounding",
        parameters=_abi.list_of([p.describe(name) for name, p in operation.parameters.items()]),
        inputs=_abi.list_of(roles),
    )
    _abi.set_callbacks(
        table,
        open=_abi.guarded(open_case, True),
        fill=step(_Case.fill),
        expect=step(_Case.expect),
        judge=step(_Case.judge),
        close=cases.pop,
    )
    return table
