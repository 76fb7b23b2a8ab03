"""Waiting for slow work."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Final, Generic, TypeVar

from tanks3d.errors import UserError
from tanks3d.progress import Progress
from tanks3d.ui.app import App
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Canvas

T = TypeVar("T")
_PATIENCE: Final = 0.12
"""Seconds of work that are not worth a progress bar."""


class _Cancelled(Exception):
    pass


class Busy(Screen, Generic[T]):
    """Runs `work` on a thread, so that the window stays alive and shows how far it has got."""

    may_rest = False

    def __init__(
        self,
        app: App,
        title: str,
        work: Callable[[Progress], T],
        then: Callable[[T], object],
        failed: Callable[[UserError], object] | None = None,
    ) -> None:
        super().__init__(app)
        self._title, self._then = title, then
        self._failed = failed or (lambda error: app.notify(str(error)))
        self._share, self._cancelled = 0.0, False
        self._result: Future[T] = Future()
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._result.set_result(work(self._progress))
        except Exception as error:  # raised again on the main thread, by `update`
            self._result.set_exception(error)

    def _progress(self, done: int, total: int) -> None:
        if self._cancelled:
            raise _Cancelled
        self._share = done / total

    def update(self, seconds: float) -> None:
        self._thread.join(_PATIENCE)  # drawing would only slow the work down
        if self._result.done():
            self.app.pop()
            try:
                result = self._result.result()
            except UserError as error:
                self._failed(error)
            else:
                self._then(result)

    def on_close(self) -> None:
        self._cancelled = True

    def facts(self) -> object:
        return self._share

    def paint(self, canvas: Canvas) -> None:
        room = widgets.dialog(canvas, self._title, canvas.centred(480, 116))
        widgets.meter(canvas, room._replace(height=14), self._share, palette.GOLD)
