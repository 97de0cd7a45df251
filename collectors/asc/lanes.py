"""Sixteen float32 values at once, for numba.

The learner amplifies the last bit of every sum. Letting the compiler vectorise would order the
additions by the host's vector width; fixed lanes give the same losses on every processor.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

WIDTH = 16
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _place(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, (matrix, row, column) = signature.args[0], arguments[:3]
    array = context.make_array(kind)(context, builder, matrix)
    element = cgutils.get_item_pointer(context, builder, kind, array, [row, column])
    return builder.bitcast(element, _VECTOR.as_pointer())


def _pick(builder: Any, vector: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(lanes))(lanes))


def _load(context: Any, matrix: Any, row: Any, column: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_place(context, builder, signature, arguments), align=4)

    return _LANES(matrix, types.int64, types.int64), emit


def _store(context: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[3], _place(context, builder, signature, arguments), align=4)
        return context.get_dummy_value()

    return types.void(matrix, types.int64, types.int64, _LANES), emit


def _spread(context: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], ir.IntType(32)(0))
        return _pick(builder, first, [0] * WIDTH)

    return _LANES(types.float32), emit


def _multiply_add(context: Any, left: Any, right: Any, addend: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        prototype = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
        fused = cgutils.get_or_insert_function(builder.module, prototype, f"llvm.fma.v{WIDTH}f32")
        return builder.call(fused, arguments)

    return _LANES(_LANES, _LANES, _LANES), emit


def _total(context: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, width = arguments[0], WIDTH
        while width := width // 2:
            halves = (_pick(builder, vector, list(range(at, at + width))) for at in (0, width))
            vector = builder.fadd(*halves)
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float32(_LANES), emit


load = intrinsic(_load)
store = intrinsic(_store)
spread = intrinsic(_spread)
multiply_add = intrinsic(_multiply_add)
total = intrinsic(_total)
