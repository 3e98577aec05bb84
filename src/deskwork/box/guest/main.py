"""Answer the harness's calls until the channel closes. Then exit, which ends the box."""

import asyncio
import errno
import importlib
import os
import signal
import sys
import threading
import traceback
from typing import Any

from . import Refusal, disk, frames, processes, sources, stalls, tunnel

_PR_SET_DUMPABLE = 4
_calls: set[asyncio.Task[None]] = set()


async def interrupt() -> None:
    """Cut short every other call that is under way."""
    for call in _calls - {asyncio.current_task()}:
        call.cancel()


async def ping() -> None:
    """Show that the loop still turns."""


def serve(disk_bytes: int) -> None:
    # The kernel gives process 1 only the signals that it handles, so now nothing in the box can end it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Nor can the box's root reach its memory, or the channel, through /proc.
    processes.LIBC.prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)
    sources.import_from_memory()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not reach the channel.
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    loop.add_signal_handler(signal.SIGCHLD, processes.reap)
    stalls.guard(loop)

    def send(header: dict[str, Any], blob: bytes = b"") -> None:
        frames.write(replies, header, blob)

    async def answer(request: dict[str, Any], blob: bytes) -> None:
        call = asyncio.current_task()
        assert call
        _calls.add(call)
        call.add_done_callback(_calls.discard)
        try:
            module, _, name = request["call"].rpartition(".")
            arguments = request["arguments"] | ({request["blob"]: blob} if request["blob"] else {})
            value = await getattr(importlib.import_module(module), name)(**arguments)
            if isinstance(value, bytes):
                send({"id": request["id"], "bytes": True}, value)
            else:
                send({"id": request["id"], "value": value})
        except Refusal as refusal:
            send({"id": request["id"], "refusal": str(refusal)})
        except asyncio.CancelledError:
            send({"id": request["id"], "refusal": "the attempt ended during this action"})
        except frames.TooLarge:
            send({"id": request["id"], "refusal": "the result is too large to leave the box"})
        except Exception as error:  # noqa: BLE001
            if _is_exhaustion(error):
                send({"id": request["id"], "refusal": "the box has run out of memory or processes"})
            else:
                send({"id": request["id"], "fault": traceback.format_exc()})

    def receive(header: dict[str, Any], blob: bytes) -> None:
        if "stream" in header:
            tunnel.receive(header["stream"], blob)
        else:
            processes.background(answer(header, blob))

    def listen() -> None:
        # A thread of its own, so that the box ends with its harness even if the loop is stuck.
        try:
            while True:
                loop.call_soon_threadsafe(receive, *frames.read(sys.stdin.buffer))
        finally:
            os._exit(0)

    def alarm(kind: str) -> None:
        loop.call_soon_threadsafe(send, {"alarm": kind})

    tunnel.send = send
    threading.Thread(target=disk.watch, args=(disk_bytes, alarm), daemon=True).start()
    threading.Thread(target=listen, daemon=True).start()
    loop.run_forever()


def _is_exhaustion(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.EAGAIN, errno.ENOMEM)
    return isinstance(error, MemoryError) or "can't start new thread" in str(error)
