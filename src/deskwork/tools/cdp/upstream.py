"""A WebSocket to Chromium, over a stream of the box's channel."""

import threading
from collections.abc import Iterator

from websockets.client import ClientProtocol
from websockets.exceptions import InvalidState
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from deskwork.box.channel import Refused, Stream
from deskwork.box.guest.frames import CHUNK_BYTES

MAX_MESSAGE_BYTES = 48 << 20


class Upstream:
    """The box only passes bytes on, so that no message, however large, takes its first process's memory."""

    def __init__(self, stream: Stream, address: str) -> None:
        self._stream = stream
        self._protocol = ClientProtocol(parse_uri(address), max_size=MAX_MESSAGE_BYTES)
        self._lock = threading.Lock()
        self._protocol.send_request(self._protocol.connect())
        stream.send(b"".join(self._protocol.data_to_send()))
        while not self._protocol.events_received():
            if self._protocol.handshake_exc or not (data := stream.receive()):
                break
            self._protocol.receive_data(data)
        if self._protocol.state is not State.OPEN:
            raise Refused("the browser took no connection")

    def send(self, message: str) -> None:
        """Raises Refused once the connection has closed."""
        with self._lock:
            try:
                self._protocol.send_text(message.encode())
            except InvalidState:
                raise Refused("the browser has closed") from None
            data = b"".join(self._protocol.data_to_send())
        for start in range(0, len(data), CHUNK_BYTES):
            self._stream.send(data[start : start + CHUNK_BYTES])

    def __iter__(self) -> Iterator[bytes]:
        """Chromium's messages, until it closes the connection. It sends each in one frame."""
        while self._protocol.state is State.OPEN and (data := self._stream.receive()):
            with self._lock:
                self._protocol.receive_data(data)
                frames = self._protocol.events_received()
            yield from (bytes(each.data) for each in frames if isinstance(each, Frame) and each.opcode is Opcode.TEXT)
