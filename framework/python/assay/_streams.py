"""Keeps the calls of one plan in order when the caller changes streams."""

from ._arrays import GpuLibrary


class StreamOrder:
    """The calls share a workspace, so each must wait for the one before."""

    def __init__(self, library: GpuLibrary, device: int) -> None:
        self._library, self._device = library, device
        self._first = self._last = library.current_stream()
        self._handle = library.stream_handle(device)

    def follow(self) -> int:
        """Returns the current stream's handle. A capture cannot wait for work outside itself."""
        handle = self._library.stream_handle(self._device)
        if handle != self._handle and not self._library.is_capturing():
            current = self._library.current_stream()
            self._library.wait(current, self._last)
            self._last, self._handle = current, handle
        return handle

    def finish(self) -> None:
        """A pool reuses freed memory at once on the stream where it was taken."""
        if self._last is not self._first:
            with self._library.on_device(self._device):
                self._library.wait(self._first, self._last)
