"""Raw addresses inside numba code, which is all that Unicorn can hand a hook."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _array_at(context: Any, address: Any, length: Any, dtype: Any) -> Any:
    """Like `numba.carray`, which can't be used where references aren't counted."""
    array_type = types.Array(dtype.dtype, 1, "C")

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(array_type)(context, builder)
        element = context.get_data_type(dtype.dtype)
        size = context.get_constant(types.intp, context.get_abi_sizeof(element))
        data = builder.inttoptr(arguments[0], array.data.type)
        context.populate_array(
            array, data=data, shape=[arguments[1]], strides=[size], itemsize=size, meminfo=None
        )
        return array._getvalue()

    return array_type(types.int64, types.int64, dtype), emit


def _read_register(context: Any, function: Any, engine: Any, register: Any, into: Any) -> Any:
    return types.void(types.int64, types.int64, types.int32, types.int64), _emit_call


def _stop_engine(context: Any, function: Any, engine: Any) -> Any:
    return types.void(types.int64, types.int64), _emit_call


def _emit_call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    # Calling through an address, not a ctypes object, keeps the compiled code cacheable.
    function, *values = arguments
    prototype = ir.FunctionType(ir.VoidType(), [value.type for value in values])
    builder.call(builder.inttoptr(function, prototype.as_pointer()), values)
    return context.get_dummy_value()


array_at = intrinsic(_array_at)
call_reg_read = intrinsic(_read_register)
call_emu_stop = intrinsic(_stop_engine)
