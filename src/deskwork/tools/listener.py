"""A listening socket for an agent's connections, of which there can be too few to use up this process's files."""

import socket
import time
from typing import Any

MOST_CONNECTIONS = 32


class Listener(socket.socket):
    """While so many connections are open, further ones wait in the system's queue."""

    def __init__(self, address: str | tuple[str, int]) -> None:
        family = socket.AF_UNIX if isinstance(address, str) else socket.AF_INET
        super().__init__(fileno=socket.create_server(address, family=family, backlog=128).detach())
        self._accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        while len(still_open := [each for each in self._accepted if each.fileno() >= 0]) >= MOST_CONNECTIONS:
            time.sleep(0.01)
        connection, address = super().accept()
        self._accepted = [*still_open, connection]
        return connection, address
