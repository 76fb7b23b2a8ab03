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
from tanks3d.ui.toolkit.layout import Layout

T = TypeVar("T")
_PATIENCE: Final = 0.12
"""Seconds of work that are not worth a progress bar."""
_WIDTH: Final = 480
_HEIGHT: Final = 116
_METER_HEIGHT: Final = 14


class _Cancelled(Exception):
    """Stops the work at its next report of progress, once the screen has been closed."""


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
        """`then` gets the work's result. A UserError goes to `failed`, or else becomes a notice."""
        super().__init__(app)
        self._title = title
        self._then = then
        self._failed = failed or (lambda error: app.notify(str(error)))
        self._share_done = 0.0
        self._cancelled = False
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
        self._share_done = done / total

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
        return self._share_done

    def paint(self, canvas: Canvas) -> None:
        room = widgets.dialog(canvas, self._title, canvas.centred(_WIDTH, _HEIGHT))
        widgets.meter(canvas, Layout(room).top(_METER_HEIGHT), self._share_done, palette.GOLD)
