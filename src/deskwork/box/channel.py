"""The harness's end of the one channel into a box: calls, and connections in either direction.

Nothing that a box sends, or fails to read, can hang the harness or take much of its memory.
"""

import io
import itertools
import queue
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from typing import IO, Any

from deskwork.box.guest import frames
from deskwork.errors import HarnessError

_MAX_STREAMS = 256
_MAX_WAITING_BYTES = 64 << 20
"""Of all a box's connections together."""
_CHUNK_COST = 64
SILENT_SECONDS = 30
"""A box that has sent nothing for so long, though it was asked every second, is not waited for until it speaks."""
_Frame = tuple[dict[str, Any], bytes]


class Refused(Exception):
    """The box would not do what was asked, for a reason that the agent or user can act on."""


class BoxGone(HarnessError):
    """The channel has closed."""


class Unanswered(HarnessError):
    """A call raised in the box, or its answer did not come."""


class Stream:
    """One connection with a program in the box."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        self._incoming: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._ended = self._cut = False
        self._given = self._taken = 0

    def receive(self) -> bytes:
        """The next bytes, or none once the other end has closed."""
        data = b"" if self._ended else self._incoming.get()
        self._ended = not data
        self._taken += len(data) and len(data) + _CHUNK_COST
        return data

    def send(self, data: bytes) -> None:
        if data:
            self._send(data)

    def close(self) -> None:
        """End it in both directions, which also wakes a thread that waits in `receive`."""
        self._give(b"")
        self._send(b"")

    def _give(self, data: bytes) -> None:
        if not self._cut:
            self._cut = not data
            self._given += len(data) and len(data) + _CHUNK_COST
            self._incoming.put(data)


class Channel:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self.on_stream: Callable[[Stream], None] = lambda stream: None
        """Serves one connection that a program made to the proxy port, in a thread of its own."""
        self.alarms: set[str] = set()
        """Those that the box has raised."""
        self.closed = False
        self.entered = False
        """Whether a connection has been made into the box."""
        self._silence: set[int] | None = None
        """The seconds in which a call has waited since the box last spoke. None while it is starting."""
        self._incoming, self._outgoing = incoming, outgoing
        self._outbox: queue.SimpleQueue[tuple[bytes, threading.Event] | None] = queue.SimpleQueue()
        self._posting = threading.Lock()
        self._shut = False
        self._numbers = itertools.count(1)
        self._calls: dict[int, Future[_Frame]] = {}
        self._streams: dict[int, Stream] = {}
        threading.Thread(target=self._speak, daemon=True).start()
        threading.Thread(target=self._listen, daemon=True).start()

    def begin(self, preamble: bytes) -> None:
        """Send what comes before the first frame. The box may still be starting, so this does not wait for it."""
        self._post(preamble)

    def call(self, name: str, arguments: dict[str, Any], patience: float) -> Any:
        """Call a coroutine in the box. One argument, or the result, may be bytes; all else is JSON."""
        number = next(self._numbers)
        future = self._calls[number] = Future()
        binary = next((key for key, value in arguments.items() if isinstance(value, bytes)), None)
        plain = {key: value for key, value in arguments.items() if key != binary}
        try:
            if self.closed:
                raise BoxGone("the box has stopped")
            request = {"id": number, "call": name, "arguments": plain, "blob": binary}
            self._write(request, arguments[binary] if binary else b"")
            reply, blob = self._await(future, patience)
        except frames.TooLarge:
            raise Refused("that is too large to send into the box") from None
        except TimeoutError:
            raise Unanswered(f"the box gave no answer to {name} in {patience:g} s") from None
        finally:
            self._calls.pop(number, None)
        if "refusal" in reply:
            raise Refused(str(reply["refusal"]))
        if "fault" in reply:
            error = Unanswered(f"{name} broke in the box: {str(reply['fault']).strip().rpartition(chr(10))[2]}")
            error.add_note(str(reply["fault"]))
            raise error
        return blob if reply.get("bytes") else reply.get("value")

    def tell(self, name: str) -> None:
        """Make a call whose answer nobody waits for."""
        self._write({"id": 0, "call": name, "arguments": {}, "blob": None}, b"")

    def abandon(self) -> None:
        """Cut short every call that is under way, here at once, and in the box if it still listens."""
        self.tell("guest.main.interrupt")
        self._fail_calls(lambda: Refused("the attempt ended during this action"))

    @contextmanager
    def connect(self, name: str, patience: float) -> Iterator[Stream]:
        """A connection into the box. The coroutine of this name is given its number, and joins a program to it."""
        number = -next(self._numbers)  # The guest numbers its own from 1 up.
        stream = self._streams[number] = self._stream(number)
        self.entered = True
        try:
            self.call(name, {"stream": number}, patience)
            yield stream
        finally:
            del self._streams[number]
            stream.close()

    def close(self) -> None:
        """Close our side, which makes the guest exit."""
        with self._posting:
            self._shut = True
            self._outbox.put(None)

    def _await(self, future: Future[_Frame], patience: float) -> _Frame:
        """Silence is counted in waits, not by the clock, so that a pause of this process is not held against a box."""
        deadline = time.monotonic() + patience
        while not wait([future], min(1, deadline - time.monotonic())).done:
            if time.monotonic() >= deadline:
                raise TimeoutError
            if (silence := self._silence) is not None:
                silence.add(int(time.monotonic()))
                self.tell("guest.main.ping")
                if len(silence) > SILENT_SECONDS:
                    raise Unanswered("the box has stopped answering")
        return future.result()

    def _fail_calls(self, error: Callable[[], Exception]) -> None:
        for number in list(self._calls):
            if future := self._calls.pop(number, None):
                future.set_exception(error())

    def _stream(self, number: int) -> Stream:
        def send(data: bytes) -> None:
            written = self._write({"stream": number}, data)
            if data:  # A sender goes no faster than the box reads.
                written.wait()

        return Stream(send)

    def _write(self, header: dict[str, Any], blob: bytes) -> threading.Event:
        frames.write(frame := io.BytesIO(), header, blob)
        return self._post(frame.getvalue())

    def _post(self, data: bytes) -> threading.Event:
        """The event is set once the data is written, or never will be."""
        written = threading.Event()
        with self._posting:
            if self._shut:
                written.set()
            else:
                self._outbox.put((data, written))
        return written

    def _speak(self) -> None:
        # A broken pipe needs no handling here: the listener sees the same end, and fails every open call.
        while post := self._outbox.get():
            with suppress(OSError, ValueError):
                self._outgoing.write(post[0])
                self._outgoing.flush()
            post[1].set()
        with suppress(OSError, ValueError):
            self._outgoing.close()

    def _listen(self) -> None:
        reason = "the box has stopped"
        try:
            while True:
                header, blob = frames.read(self._incoming)
                self._silence = set()
                if "stream" in header:
                    self._carry(int(header["stream"]), "new" in header, blob)
                elif "alarm" in header:
                    self.alarms.add("limit" if header["alarm"] == "limit" else "disk")
                elif future := self._calls.pop(header["id"], None):
                    future.set_result((header, blob))
        except (EOFError, OSError):
            pass
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
            reason = f"the box broke its channel: {error}"
        self.closed = True
        self.close()
        self._incoming.close()
        self._fail_calls(lambda: BoxGone(reason))
        for stream in list(self._streams.values()):
            stream._give(b"")

    def _carry(self, number: int, new: bool, data: bytes) -> None:
        if len(data) > frames.CHUNK_BYTES:
            raise frames.TooLarge
        if new and number not in self._streams:
            if self._outbox.qsize() > 64 * _MAX_STREAMS:
                raise ValueError("it opens connections, and reads no replies")
            if len(self._streams) < _MAX_STREAMS:
                self._streams[number] = self._stream(number)
                threading.Thread(target=self._serve, args=(number, self._streams[number]), daemon=True).start()
            else:
                self._write({"stream": number}, b"")
        elif stream := self._streams.get(number):
            waiting = sum(each._given - each._taken for each in list(self._streams.values()))
            stream._give(b"" if waiting > _MAX_WAITING_BYTES else data)

    def _serve(self, number: int, stream: Stream) -> None:
        try:
            self.on_stream(stream)
        finally:
            del self._streams[number]
            self._write({"stream": number}, b"")
