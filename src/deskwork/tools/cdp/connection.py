"""One client's connection: its commands are filtered and recorded on their way to Chromium, and the replies return."""

import json
import threading
from contextlib import suppress
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection

from deskwork.box.channel import Refused
from deskwork.box.container import Box
from deskwork.client import AttemptOver
from deskwork.tools.cdp.commands import Command, Json, permitted
from deskwork.tools.cdp.gestures import Gesture
from deskwork.tools.cdp.recorder import MARK, Recorder
from deskwork.tools.cdp.upstream import MAX_MESSAGE_BYTES, Upstream

_MAX_UNANSWERED = 20_000
_MAX_UNANSWERED_BYTES = 2 * MAX_MESSAGE_BYTES


class _Work(NamedTuple):
    """What Chromium is busy with: a command by its id, or the loading of a page."""

    connection: "Connection"
    session: str
    id: int | None


class Connection:
    def __init__(self, client: ServerConnection, upstream: Upstream, box: Box, recorder: Recorder) -> None:
        self._client, self._upstream, self._box, self._recorder = client, upstream, box, recorder
        self._targets: dict[str, str] = {}
        """The page of each session."""
        self._unanswered: dict[tuple[str, int], tuple[int, Gesture | None]] = {}
        """The size of each command, and its action."""

    def serve(self) -> None:
        """Returns when either side has closed the connection."""
        threading.Thread(target=self._pass_replies, daemon=True).start()
        try:
            with suppress(ConnectionClosed):
                for message in self._client:
                    self._take(message)
            self._recorder.flush()  # The client's own contexts go when the connection to Chromium does.
        finally:
            self._recorder.clock.end_all(lambda work: isinstance(work, _Work) and work.connection is self)

    def _take(self, message: str | bytes) -> None:
        try:
            command = Command.parse(message)
        except ValueError as error:
            self._client.send(json.dumps({"error": {"code": -32600, "message": f"deskwork: {error}"}}))
            return
        try:
            self._pass_on(command, len(message))
        except (Refused, AttemptOver) as refusal:
            self._client.send(command.error(str(refusal)))

    def _pass_on(self, command: Command, size: int) -> None:
        target = (
            command.text("targetId") if command.method.startswith("Target.") else self._targets.get(command.session, "")
        )
        try:
            command = permitted(command)
            self._require_room(size)
            if command.files:
                self._box.call("guest.browser.relay.require_files", paths=command.files)
            if command.method in ("Page.navigate", "Target.createTarget") and command.text("url").startswith("file:"):
                self._box.call("guest.browser.relay.require_address", url=command.text("url"))
        except Refused as refusal:
            self._recorder.refuse(command, str(refusal))
            raise
        if command.method == "Browser.close":  # The browser stays, for deskwork's tools and the task's probes.
            self._client.send(command.result())
            self._client.close()
            return
        if command.method in ("Target.closeTarget", "Page.close", "Target.disposeBrowserContext"):
            self._recorder.flush()
        gesture = self._recorder.admit(command, target)
        if command.method in ("Target.closeTarget", "Page.close"):
            self._box.call("guest.browser.relay.keep_open", closing=target)
        self._unanswered[command.session, command.id] = size, gesture
        self._recorder.clock.begin(_Work(self, command.session, command.id))
        self._upstream.send(command.encode())

    def _require_room(self, size: int) -> None:
        waiting = list(self._unanswered.values())
        if len(waiting) >= _MAX_UNANSWERED or size + sum(each for each, _ in waiting) > _MAX_UNANSWERED_BYTES:
            raise Refused("too many commands are waiting for their replies")

    def _pass_replies(self) -> None:
        # With the shell, an agent can put anything in Chromium's place. Then it only loses this connection.
        with suppress(ConnectionClosed, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            for data in self._upstream:
                text = data.decode(errors="replace")
                message = json.loads(text)
                self._hear(message)
                if not (MARK in text and message.get("method") in ("Runtime.consoleAPICalled", "Console.messageAdded")):
                    self._client.send(text)
        self._client.close(reason=f"the browser has closed, or sent more than {MAX_MESSAGE_BYTES >> 20} MB at once")

    def _hear(self, message: Json) -> None:
        session, details, clock = message.get("sessionId", ""), message.get("params", {}), self._recorder.clock
        match message.get("method"):
            case None if "id" in message:
                self._hear_reply(session, message)
            case "Target.attachedToTarget":
                self._targets[details["sessionId"]] = details["targetInfo"]["targetId"]
            case "Target.detachedFromTarget":
                gone = details["sessionId"]
                self._targets.pop(gone, None)
                for key in [key for key in list(self._unanswered) if key[0] == gone]:
                    del self._unanswered[key]
                clock.end_all(lambda work: isinstance(work, _Work) and work.session == gone)
            case "Page.frameStartedLoading" if details["frameId"] == self._targets.get(session):
                clock.begin(_Work(self, session, None))
            case "Page.frameStoppedLoading" if details["frameId"] == self._targets.get(session):
                clock.end(_Work(self, session, None))
                self._recorder.page_changed()
            case "Page.frameNavigated" | "Page.loadEventFired" | "Page.javascriptDialogOpening":
                self._recorder.page_changed()

    def _hear_reply(self, session: str, reply: Json) -> None:
        self._recorder.clock.end(_Work(self, session, reply["id"]))
        _, gesture = self._unanswered.pop((session, reply["id"]), (0, None))
        if gesture:
            result = reply.get("result", {})
            failure = reply.get("error", {}).get("message") or (
                not result.get("isDownload") and result.get("errorText")
            )
            gesture.error = gesture.error or str(failure or "")[:1000]
            self._recorder.page_changed()
