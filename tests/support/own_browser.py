"""A user's own Chromium, with no proxy, policy or certificate of ours.

It runs in a box of its own, so that it can reach one port of this machine and nothing else.
"""

import socket
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from deskwork.box.container import Box
from deskwork.client import Desk
from deskwork.tasks.operator import Operator
from deskwork.tasks.task import ROUTES
from deskwork.tools.session import Session
from deskwork.tools.transcript import Transcript


@contextmanager
def own_browser(engine, folder, port):
    """Yields an Operator, whose `handed` is the last file given to `hand_in`."""

    def forward(stream):
        def answers():
            with suppress(OSError):
                while data := server.recv(1 << 16):
                    stream.send(data)
            stream.close()

        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
            threading.Thread(target=answers, daemon=True).start()
            while data := stream.receive():
                server.sendall(data)
            server.shutdown(socket.SHUT_RDWR)

    packages = {name: Path(__file__).with_name(name) for name in ("ordinary", "probe")}
    with Box(engine, packages=packages) as box:
        box.channel.on_stream = forward
        box.call("ordinary.prepare", port=port)
        box.call("guest.desktop.start", terminal=True, authority="", search_url="")
        session = Session(box, ROUTES, 10_000, Transcript(folder), lambda action: None)
        do = Operator(Desk(session.handle), lambda path, content: setattr(do, "handed", content))
        do.box = box
        yield do
        if session.fault:
            raise session.fault
