"""A project's side of one attempt: its episode, which is stored as it goes, and the desktop's notifications."""

from collections.abc import Callable
from contextlib import suppress

from deskwork.box.channel import BoxGone, Refused, Unanswered
from deskwork.box.container import Box
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.tasks.project import Project
from deskwork.tools.session import Session
from deskwork.world.episode import Episode
from deskwork.world.log import Activity


class Workplace:
    """`session` gives the attempt's session, once the agent has started."""

    def __init__(
        self, project: Project, box: Box, evidence: EvidenceFolder, session: Callable[[], Session | None]
    ) -> None:
        self._project, self._box, self._evidence, self._session = project, box, evidence, session
        self._episode = Episode(project.events, project.user, files=evidence.blobs, store=self._store, step=self._step)
        self._shown: list[str] = []
        self._untold: list[str] = []
        self.sites = project.sites(self._episode, self._announce)

    def ask(self, question: str) -> str:
        """The user's reply."""
        with self._episode.lock:
            reply = self._episode.ask(question)
            self._announce()
        return reply

    def take_news(self) -> str:
        """The notifications that have come up since the agent was last told, for one that sees no screen."""
        with self._episode.lock:
            news, self._untold = self._untold, []
        return "\n".join(f"Notification on the desktop: {notice}" for notice in news)

    def _announce(self) -> None:
        if (notices := self._project.notices(self._episode.log)) != self._shown:
            self._untold = [each for each in notices if each in self._untold or each not in self._shown]
            self._shown = notices
            with suppress(Refused, Unanswered, BoxGone):  # The agent may have ended the desktop. It is still told.
                self._box.call("guest.notices.show", notices=notices)

    def _step(self) -> int:
        session = self._session()
        return session.steps if session else 0

    def _store(self, activity: Activity) -> None:
        try:
            self._evidence.add_activity(activity)
        except OSError as error:
            if session := self._session():
                session.fail(error)
            raise
