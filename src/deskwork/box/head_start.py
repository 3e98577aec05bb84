"""A run's first box, started while the harness is still being imported, which takes as long."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

from deskwork.box import images
from deskwork.box.container import Box
from deskwork.box.engine import Engine
from deskwork.box.guest import DEFAULT_SCREEN, Size
from deskwork.errors import HarnessError
from deskwork.threads import quick_switching

_spares: list[Future[Box | None]] = []


@contextmanager
def spare_box() -> Iterator[None]:
    """Start a box of the default engine, image and screen, with a terminal.

    It is closed in the end, unless `new_box` has taken it.
    """
    _spares.append(spare := Future[Box | None]())
    threading.Thread(target=_start, args=(spare,), daemon=True).start()
    try:
        yield
    finally:
        if box := _take():
            box.close()


def new_box(engine: Engine, image_id: str | None, screen: Size, *, terminal: bool) -> Box:
    """The spare box if there is one of this kind, or else another."""
    if box := _take():
        wanted = (engine, image_id or images.ensure(engine).id, screen, terminal)
        if wanted == (box.engine, box.image_id, DEFAULT_SCREEN, True):
            return box
        box.close()
    return Box(engine, image_id=image_id)


def _take() -> Box | None:
    try:
        spare = _spares.pop()
    except IndexError:
        return None
    return spare.result()


def _start(spare: Future[Box | None]) -> None:
    box = None
    try:
        # The run builds the image, or meets the fault and names it.
        with quick_switching(), suppress(HarnessError, LookupError, OSError):
            engine = Engine.find()
            box = Box(engine, image_id=images.present(engine).id)
            box.channel.tell("guest.desktop.begin")
    finally:
        spare.set_result(box)
