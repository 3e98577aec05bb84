"""Offer a task to an agent that has a browser of its own: the prompt, the input files and the sites, on loopback."""

import mimetypes
import socketserver
import sys
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path, PurePosixPath
from typing import Any, Self
from urllib.parse import quote

from deskwork.errors import BadInput
from deskwork.runs.external.histories import LogHeading, read_history
from deskwork.runs.external.submissions import HOME, require_portable
from deskwork.runs.store import storage
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.tasks.site import Request, Response
from deskwork.tasks.task import Task
from deskwork.web import local
from deskwork.web.conversation import Answer, converse
from deskwork.web.notices import notice
from deskwork.web.proxy import Proxy
from deskwork.world.episode import Episode

_BANNER = '<p role="status" style="margin: 0; padding: 8px 20px; background: #ffd54a; color: #000">{}</p>'


class Served:
    """It listens once it is made, and answers during `run`. The folder gets the inputs, and the log of visits."""

    def __init__(self, task: Task, seed: int, folder: Path, port: int, *, resume: bool) -> None:
        require_portable(task)
        self._task, self.folder = task, folder
        self.log = folder / "visits.jsonl" if task.hosts else None
        if self.log and self.log.exists():
            if not resume:
                raise BadInput(f"{folder} already holds a log: add --resume to go on with it, or choose another --out")
            read_history(self.log).require_for(task, seed)
        self._inputs = _inputs(task)
        record, sites = EvidenceFolder(folder), list(task.sites)
        if task.project:
            stored: dict[str, Any] = {"files": record.blobs, "store": record.add_activity, "log": record.activities()}
            self._episode = Episode(task.project.events, task.project.user, **stored)
            sites += task.project.sites(self._episode)
        self._proxy = Proxy(sites, record.add_visit, lambda fault: print(fault, file=sys.stderr))
        try:
            self._server = _Server(("127.0.0.1", port), partial(_Connection, self.answer))
        except OSError as error:
            raise BadInput(f"port {port} cannot be used: {error.strerror}. Choose another --port") from None
        self._port = self._server.server_address[1]
        self.url = f"http://localhost:{self._port}/"
        self.sites = {host: local.outward(f"https://{host}/", self._port) for host in task.hosts}
        self.files = {name: f"{self.url}files/{quote(name)}" for name in self._inputs}
        self.prompt = self._prompt()
        try:
            for name, content in {**self._inputs, "prompt.txt": self.prompt.encode()}.items():
                storage.write(folder / "inputs" / name, content)
            if task.probes:
                (folder / HOME).mkdir(exist_ok=True)
            if self.log and not self.log.exists():
                storage.write(self.log, f"{LogHeading(task=task.id, seed=seed).model_dump_json()}\n".encode())
        except OSError as error:
            self._server.server_close()
            raise BadInput(f"{folder} cannot be written to: {error.strerror}") from None

    def run(self) -> None:
        self._server.serve_forever()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._server.server_close()

    def answer(self, request: Request) -> Response:
        if request.url.startswith("/"):
            request = replace(request, url=f"http://{request.headers.get('host', '').lower()}{request.url}")
        if request.host.endswith((".example.localhost", ".test.localhost")):
            return self._announcing(local.translated(request, self._port, self._proxy.answer))
        if request.host not in ("localhost", "127.0.0.1"):  # Such as a far site's name that was pointed here.
            return notice("Wrong address", f"The task is at {self.url}", 421)
        name, fresh = request.path.removeprefix("/files/"), {"cache-control": "no-store"}
        if name in self._inputs:
            saved = {"content-disposition": f"attachment; filename*=UTF-8''{quote(PurePosixPath(name).name)}"}
            kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
            return Response(self._inputs[name], 200, kind, fresh | saved)
        if request.path == "/":
            return Response(self._page().encode(), headers=fresh)
        return notice("Page not found", f"The task is at {self.url}", 404)

    def _announcing(self, response: Response) -> Response:
        """With no desktop, a project's notifications stand at the top of every page."""
        notices = self._task.project.notices(self._episode.log) if self._task.project else ()
        if not (notices and "html" in response.content_type):
            return response
        banners = "".join(_BANNER.format(escape(each)) for each in notices)
        return replace(response, body=response.body.replace(b"<body>", f"<body>{banners}".encode(), 1))

    def _prompt(self) -> str:
        """The task's own words, and then what is different away from the box. The sites are still to be found."""
        task, notes = self._task, []
        if task.deliverable:
            notes.append(
                f"Nothing is open for you, and nothing will be saved for you. Start from "
                f"{PurePosixPath(task.deliverable.path).name}, work in any editor, and hand in the finished file or "
                "its Google Drive address."
            )
        notes += [f"~/{name} is at {url}" for name, url in self.files.items()]
        if task.probes:
            notes.append(f"Save any other files under {(self.folder / HOME).resolve()}, which stands for ~.")
        if task.home_url:
            notes.append(f"The browser's home page, with its search, is {task.home_url}")
        if task.project and task.project.user:
            notes.append("Put any question through “Ask a question” on the home page.")
        text = local.outward("\n".join([task.prompt, "", "You are working on your own computer.", *notes]), self._port)
        if task.hosts:
            text += (
                f"\nA file may give an address as https://NAME.example/PATH. Open it as "
                f"http://NAME.example.localhost:{self._port}/PATH, and cite either."
            )
        return text

    def _page(self) -> str:
        links = [*self.files.items(), ("Home page", local.outward(self._task.home_url, self._port))]
        items = "".join(f'<li><a href="{escape(url)}">{escape(name)}</a></li>' for name, url in links if url)
        return (
            '<!doctype html><meta charset="utf-8"><title>Your task</title><link rel="icon" href="data:,">'
            '<body style="font: 16px/1.5 sans-serif; max-width: 50em; margin: 2em auto"><h1>Your task</h1>'
            f'<p style="white-space: pre-wrap">{escape(self.prompt)}</p><ul>{items}</ul>'
        )


def _inputs(task: Task) -> dict[str, bytes]:
    """By their paths in the box, without the home folder."""
    files = [*task.files, *filter(None, [task.deliverable])]
    parts = (PurePosixPath(file.path.removeprefix("/home/user/")).parts for file in files)
    names = ("/".join(part for part in each if part not in ("~", "/", "..")) for each in parts)
    return {name: file.read() for name, file in zip(names, files, strict=True)}


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = allow_reuse_address = True
    request_queue_size = 128


class _Connection(socketserver.BaseRequestHandler):
    def __init__(self, answer: Answer, *arguments: Any) -> None:
        self._answer = answer
        super().__init__(*arguments)

    def handle(self) -> None:
        converse(self, self._answer)

    def receive(self) -> bytes:
        return bytes(self.request.recv(1 << 16))

    def send(self, data: bytes) -> None:
        self.request.sendall(data)
