"""A thread with an event loop, so that no frame ever waits for the network."""

import asyncio
import atexit
import threading
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from typing import Any, Final

Job = Coroutine[Any, Any, None]
_EXIT_SECONDS: Final = 6
"""How long the program's exit waits for the last messages to be delivered."""
_LINGERING_SECONDS: Final = 10
"""For this long, iroh's threads may still report to the loop about cancelled work."""


class Background:
    def __init__(self, main: Callable[[], Job]) -> None:
        """`main` must end soon after `stopping` is set, by `stop` or by the program's exit."""
        self.stopping = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[main], name="net", daemon=True)

    def start(self) -> None:
        atexit.register(self.finish)
        self._thread.start()

    def _run(self, main: Callable[[], Job]) -> None:
        with closing(self._loop) as loop:
            try:
                loop.run_until_complete(main())
                for task in self._tasks:
                    task.cancel()
                if self._tasks:
                    loop.run_until_complete(asyncio.wait(self._tasks))
            finally:
                self._done.set()
                atexit.unregister(self.finish)
            loop.run_until_complete(asyncio.sleep(_LINGERING_SECONDS))

    def call(self, function: Callable[..., object], *arguments: object) -> None:
        """Have the background thread call a function. Any thread may ask for this."""
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(function, *arguments)

    def spawn(self, job: Job) -> "asyncio.Task[None]":
        """Start a task that is cancelled when `main` ends. Only the background thread may."""
        task = self._loop.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def stop(self) -> None:
        self.call(self.stopping.set)

    def finish(self) -> None:
        """Stop, and wait for the last messages to be delivered."""
        self.stop()
        self._done.wait(_EXIT_SECONDS)
