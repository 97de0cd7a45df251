"""Limits on what system calls may cost the host, which the instruction count doesn't see."""

from asc_data.collectors.invocation import MIB, GuestError, Limits

_INSTRUCTIONS_A_CALL = 2000
_BYTES_A_CALL = 256 * 1024
_ITEMS_A_CALL = 8


class Budget:
    def __init__(self, limits: Limits) -> None:
        self._call_limit = max(limits.instructions // _INSTRUCTIONS_A_CALL, 10_000)
        self._work_left = self._call_limit * _BYTES_A_CALL
        self._output_limit = self._output_left = limits.output

    def call(self) -> None:
        self.move(_BYTES_A_CALL)

    def handle(self, items: int) -> None:
        """A call that goes through many buffers, descriptors or names counts as several."""
        self.move(items * _BYTES_A_CALL // _ITEMS_A_CALL)

    def move(self, size: int) -> None:
        """A call that copies or clears many bytes counts as several."""
        self._work_left -= size
        if self._work_left < 0:
            raise GuestError(
                f"The program passed the limit of {self._call_limit:,} system calls "
                "(a large one counts as several). "
                "If it isn't an endless loop, raise the limit with --max-instructions."
            )

    def keep(self, size: int) -> None:
        """Bytes that the host must hold for the guest's output and files."""
        self._output_left -= size
        if self._output_left < 0:
            raise GuestError(
                f"The program passed the output limit of {self._output_limit / MIB:g} MiB. "
                "Raise it with --max-output."
            )
