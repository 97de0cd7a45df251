"""Unicorn, set up as a user-mode x86-64-v2 processor over the guest's memory."""

import ctypes
from typing import Any

import unicorn
from unicorn import x86_const as x86
from unicorn.unicorn_py3.unicorn import uclib

from asc_data.collectors.invocation import MIB
from asc_data.collectors.machine.memory import Memory

REG_READ = ctypes.cast(uclib.uc_reg_read, ctypes.c_void_p).value
EMU_STOP = ctypes.cast(uclib.uc_emu_stop, ctypes.c_void_p).value

_AT_PROCESS_START = {
    x86.UC_X86_REG_CR4: 0x600,  # fxsave includes the SSE registers
    x86.UC_X86_REG_EFLAGS: 0x202,
    x86.UC_X86_REG_FPCW: 0x37F,
    x86.UC_X86_REG_FPTAG: 0xFFFF,
    x86.UC_X86_REG_MXCSR: 0x1F80,
}


class Engine:
    def __init__(self, memory: Memory) -> None:
        self._uc = uc = unicorn.Uc(unicorn.UC_ARCH_X86, unicorn.UC_MODE_64)
        self._uch = uc._uch
        self.handle = int(self._uch.value or 0)
        uc.ctl_set_cpu_model(x86.UC_CPU_X86_NEHALEM)
        uc.ctl_set_tcg_buffer_size(256 * MIB)
        uc.ctl_set_tlb_mode(unicorn.UC_TLB_VIRTUAL)
        uc.ctl_exits_enabled(True)  # with none listed, so that no address ends a run
        uc.mem_map_ptr(0, len(memory.bytes), unicorn.UC_PROT_ALL, memory.bytes.ctypes.data)
        self._value = ctypes.c_uint64()
        self._reference = ctypes.byref(self._value)
        for register, value in _AT_PROCESS_START.items():
            self.write(register, value)

    def read(self, register: int) -> int:
        """A 64-bit register. `Uc.reg_read` takes several times as long."""
        uclib.uc_reg_read(self._uch, register, self._reference)
        return self._value.value

    def write(self, register: int, value: int) -> None:
        self._value.value = value
        uclib.uc_reg_write(self._uch, register, self._reference)

    def attach(self, kind: int, function: Any, context: int, instruction: int = 0) -> int:
        """Add a native hook for all addresses. `hook_add` takes only Python functions."""
        handle = ctypes.c_size_t()
        status = uclib.uc_hook_add(
            self._uch,
            ctypes.byref(handle),
            kind,
            ctypes.cast(function, ctypes.c_void_p),
            ctypes.c_void_p(context),
            ctypes.c_uint64(1),
            ctypes.c_uint64(0),
            ctypes.c_int(instruction),
        )
        if status:
            raise unicorn.UcError(status)
        return handle.value

    def detach(self, handle: int) -> None:
        uclib.uc_hook_del(self._uch, handle)
        self.flush_translations()

    def resume(self, address: int) -> bool:
        """Run until a hook pauses the engine; False if the processor faulted instead."""
        return bool(uclib.uc_emu_start(self._uch, address, 0, 0, 0) == unicorn.UC_ERR_OK)

    def flush_tlb(self) -> None:
        self._uc.ctl(unicorn.UC_CTL_TLB_FLUSH, unicorn.UC_CTL_IO_WRITE)

    def flush_translations(self) -> None:
        self._uc.ctl_flush_tb()
