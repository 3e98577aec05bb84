"""One model's side of an attempt: what it is told, within its context, and what each reply took."""

import asyncio
import json
import time
from collections.abc import Sequence

from deskwork.agents.model import prompts
from deskwork.agents.model.journal import Journal, clipped
from deskwork.agents.model.view import Sight
from deskwork.client import AttemptOver
from deskwork.errors import HarnessError
from deskwork.llm.chat import Chat, Reply
from deskwork.llm.failures import Rejected, TooLong
from deskwork.llm.streams import Tries
from deskwork.llm.turns import Part, Result
from deskwork.tools.session import Session
from deskwork.tools.transcript import Call, Role

CHARACTERS = 3
"""To a token, which is few: trees are dense. The provider's own count corrects the estimate after each reply."""
PICTURE_TOKENS = 1200
MOST_PICTURES = 16
_LEAST_ROOM = 1500


class Context:
    """The conversation grows, so that a provider can cache it, until the next request would not fit. Then it starts
    again from the task, the notes, a short account of the steps and the present screen."""

    def __init__(self, role: Role, chat: Chat, fixed: Sequence[str], context_tokens: int) -> None:
        """`fixed` is what every request holds: the instructions and the tools."""
        self.role, self.chat = role, chat
        self._limit, self._fixed = context_tokens, _tokens(fixed)
        self._size = self._pictures = self._sent = 0
        self._own: int | None = None
        """The place in the journal of its last step. None until it has replied."""
        self._seen: Sight | None = None

    async def decide(self, task: str, journal: Journal, session: Session) -> Reply:
        """The reply that decides the journal's next step. Raises AttemptOver if the attempt ends meanwhile."""
        if session.status:
            raise AttemptOver
        began, lost, reply, tries = time.monotonic(), session.clock.wait_seconds, None, Tries(session.clock.excuse)
        asking = asyncio.ensure_future(self._ask(task, journal, tries))
        try:
            while not (asking.done() or session.status):
                await asyncio.wait([asking], timeout=0.05)
            reply = asking.result() if asking.done() else None
        finally:
            asking.cancel()
            waited = session.clock.wait_seconds - lost
            session.add_call(
                Call(
                    step=session.steps + 1,
                    role=self.role,
                    model=self.chat.name,
                    seconds=round(max(0, time.monotonic() - began - waited), 4),
                    wait_seconds=round(waited, 4),
                    replied=reply is not None,
                    text=reply.text if reply else "",
                    finish_reason=reply.finish_reason if reply else None,
                    **self.chat.spent(reply, tries, self._sent),
                )
            )
        if reply:
            return reply
        # A model that is writing has only been slow. So has one that has worked until now, and has no outage.
        has_worked = any(call.replied for call in session.calls)
        if session.status == "timeout" and not tries.writing and (tries.outages or not has_worked):
            raise HarnessError(f"the time ran out while the model {self.chat.name} was giving no reply")
        raise AttemptOver

    async def _ask(self, task: str, journal: Journal, tries: Tries) -> Reply:
        """What the model has written or met may make a request one that the provider does not take. So the
        conversation starts again, and at last with the task alone: only if that fails is the fault not the model's."""
        while True:
            results, parts = ([], []) if self.chat.is_empty else self._news(journal)
            added = [*(each.text for each in results), *(each.picture for each in results if each.picture), *parts]
            size, pictures = self._size + _tokens(added), self._pictures + _pictures(added)
            if fresh := self.chat.is_empty or size > self._limit or pictures > MOST_PICTURES:
                self.chat.restart()
                results, parts = [], self._recap(task, journal)
                size, pictures = self._fixed + _tokens(parts), _pictures(parts)
            try:
                return await self._send(results, parts, tries, journal, size, pictures)
            except Rejected as rejection:
                self.chat.restart()
                too_long = isinstance(rejection, TooLong)
                if too_long and not (fresh and self._room(task) <= _LEAST_ROOM):
                    self._limit = min(self._limit, size) * 2 // 3
                elif fresh and self._own is None and not (too_long and journal.steps):
                    raise  # Nothing of the model's is in it.
                elif fresh:
                    break
        bare = [task, prompts.START_AGAIN]
        reply = await self._send([], bare, tries, journal, self._fixed + _tokens(bare), 0)
        self._seen = None
        return reply

    async def _send(
        self, results: list[Result], parts: Sequence[Part], tries: Tries, journal: Journal, size: int, pictures: int
    ) -> Reply:
        self._sent = size
        reply = await self.chat.ask(results, parts, tries)
        counted = reply.usage.get("input_tokens", 0) + reply.usage.get("output_tokens", 0)
        self._size = counted or size + _tokens([reply.text, json.dumps(reply.calls)])
        self._pictures, self._own, self._seen = pictures, len(journal.steps), journal.sight
        return reply

    def _room(self, task: str = "") -> int:
        """The characters that one of a request's parts may take: a result, an account or a tree."""
        return max((self._limit - self._fixed - _tokens([task])) * CHARACTERS // 4, _LEAST_ROOM)

    def _news(self, journal: Journal) -> tuple[list[Result], list[Part]]:
        """What came of its last reply, and what others have done since."""
        assert self._own is not None
        own, room = journal.steps[self._own], self._room()
        longest = _share([len(deed.effect.text) for deed in own.deeds], room)
        results = [
            Result(
                clipped(effect.text, longest) or "(no output)",
                effect.ok,
                (effect.picture or journal.sight.picture) if self.chat.takes_picture(place) else None,
            )
            for place, (_, _, effect) in enumerate(own.deeds)
        ]
        shown = [each.picture for each in results if each.picture]
        account = journal.account(self._own + 1, room)
        # An account may cut a note or a plan short.
        noted = any(deed.tool == "note" for step in journal.steps[self._own + 1 :] for deed in step.deeds)
        told = [own.remark, account, _notes(journal) * noted, self._plan(journal, room) * bool(account)]
        return results, [*filter(None, told), *self._sight(journal, self._seen, room, shown)]

    def _recap(self, task: str, journal: Journal) -> list[Part]:
        room = self._room(task)
        told = [task, _notes(journal), journal.account(0, room), self._plan(journal, room)]
        return [*filter(None, told), *self._sight(journal, None, room)]

    def _plan(self, journal: Journal, room: int) -> str:
        return f"Your part: {clipped(journal.plan, room)}" if self.role == "step" else ""

    def _sight(self, journal: Journal, seen: Sight | None, room: int, shown: Sequence[bytes] = ()) -> list[Part]:
        """`shown` are the pictures that are in the request already."""
        parts: list[Part] = []
        asked_for = [deed for step in journal.steps[-1:] for deed in step.deeds if deed.effect.is_a_look]
        for deed in asked_for[-4:]:
            if deed.effect.picture and deed.effect.picture not in shown:
                parts += [
                    clipped(f"The picture from {deed.tool} {json.dumps(deed.arguments)}:", 300),
                    deed.effect.picture,
                ]
        tree, picture = journal.sight
        if seen == journal.sight:
            return [*parts, prompts.UNCHANGED] if (tree or picture) and not shown else parts
        if tree:
            parts.append(
                "The tree has not changed." if seen and seen.tree == tree else clipped(f"The tree now:\n{tree}", room)
            )
        return [*parts, "The screen now:", picture] if picture and picture not in shown[-1:] else parts


def _notes(journal: Journal) -> str:
    return "\n- ".join(["The notes so far:", *journal.notes]) if journal.notes else ""


def _share(lengths: Sequence[int], room: int) -> int:
    """The most that each of several texts may keep, if the short ones leave their room to the long."""
    for place, length in enumerate(sorted(lengths)):
        if length > (share := room // (len(lengths) - place)):
            return max(share, 200)
        room -= length
    return max(lengths, default=0)


def _pictures(parts: Sequence[Part]) -> int:
    return sum(isinstance(part, bytes) for part in parts)


def _tokens(parts: Sequence[Part]) -> int:
    return sum(len(part.encode()) // CHARACTERS if isinstance(part, str) else PICTURE_TOKENS for part in parts)
