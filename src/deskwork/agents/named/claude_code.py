"""Claude Code, read through `--output-format stream-json`."""

import shlex
from collections.abc import Mapping
from pathlib import Path

from deskwork.agents.adapters.workspace import Workspace
from deskwork.agents.named.program import Event, Program
from deskwork.box.container import Halt
from deskwork.llm.prices import Price
from deskwork.tools.session import Session
from deskwork.tools.transcript import Spent

_FLAGS = """
    --print --tools "" --no-session-persistence --strict-mcp-config --mcp-config {mcp_config}
    --allowedTools mcp__deskwork --output-format stream-json --verbose --include-partial-messages
"""
_LASTING = ("authentication_failed", "oauth_org_not_allowed", "billing_error", "model_not_found", "rate_limit")
"""It gives up on a rate limit only after minutes of tries, or when a subscription's allowance is used up."""
_OWN = ("invalid_request", "max_output_tokens")


class ClaudeCode(Program):
    name, executable, package, provider = "claude-code", "claude", "@anthropic-ai/claude-code", "anthropic"
    keeps_own_budget = True

    def __init__(self, session: Session, model: str, prices: Mapping[str, Price]) -> None:
        super().__init__(session, model, prices)
        self._reply: tuple[int, str, dict[str, int]] | None = None
        """The step, the model and the tokens of the reply that is under way."""

    @classmethod
    def command_line(cls, model: str, template: Path | None, max_cost: float | None) -> list[str]:
        return [
            *(cls.executable, *shlex.split(_FLAGS), "--setting-sources", "user" if template else ""),
            *(["--model", model] if model else []),
            *(["--max-budget-usd", str(max_cost)] if max_cost else []),
            *("--", "{prompt}"),
        ]

    def prepare(self, space: Workspace) -> None:
        space.variables |= {"CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1", "DISABLE_AUTOUPDATER": "1"}
        if state := space.values.get("{state}"):
            space.variables["CLAUDE_CONFIG_DIR"] = state

    def read(self, event: Event) -> None:
        match event:
            case {"type": "stream_event", "event": {"type": "message_start", "message": message}}:
                self.conclude()
                self.failure, self._reply = None, (self.session.steps + 1, message["model"], message["usage"])
            case {"type": "stream_event", "event": {"type": "message_delta", "usage": usage}} if self._reply:
                self._reply[2].update({name: count for name, count in usage.items() if count})
                self.conclude()
            case {"type": "assistant", "error": str(error), "message": {"content": [{"text": words}, *_]}}:
                self.fail(words, "lasting" if error in _LASTING else "own" if error in _OWN else "outage")
            case {"type": "assistant", "message": {"content": blocks}}:
                for block in blocks:
                    self.say(block.get("thinking") or block.get("text") or "")
            case {"type": "system", "subtype": "api_retry"}:
                self._retrying(event)
            case {"type": "system", "subtype": "init", "mcp_servers": [{"status": "failed"}]}:
                self.session.fail(Halt(f"{self.name} could not start deskwork's MCP server"))
            case {"type": "result"}:
                self._ended(event)

    def conclude(self) -> None:
        if self._reply:
            (step, model, usage), self._reply = self._reply, None
            cached, stored = (usage.get(f"cache_{kind}_input_tokens") or 0 for kind in ("read", "creation"))
            sent = usage.get("input_tokens", 0) + cached + stored
            self.spend(step, model, sent=sent, written=usage.get("output_tokens", 0), cached=cached, stored=stored)

    def _retrying(self, event: Event) -> None:
        """It would try a refused key for minutes. One try is left to it, in which it renews a login."""
        self.fail(f"{event.get('error')} (status {event.get('error_status')})", "outage")
        self.session.clock.excuse(event.get("retry_delay_ms", 0) / 1000)
        if event.get("error") == "authentication_failed" and event["attempt"] > 1 and not self.session.status:
            self.session.fail(Halt(f"{self.name} cannot work: its key or login is refused"))

    def _ended(self, result: Event) -> None:
        """Its own totals take the place of ours: they hold its side requests, and it knows the newest prices."""
        self.conclude()
        if result["subtype"] == "error_max_budget_usd":
            self.session.end("cost_limit")
            self.session.status = "cost_limit" if self.session.status == "agent_error" else self.session.status
        elif not result["is_error"]:
            self.answer, self.failure = result.get("result") or "", None
        elif not self.failure:
            words = result.get("result") or result.get("errors") or result["subtype"]
            self.fail(words, "outage" if result.get("api_error_status") else "own")
        if models := result.get("modelUsage", {}).values():
            plain, cached, stored, written = (
                sum(each[name] for each in models)
                for name in ("inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens", "outputTokens")
            )
            ledger = self.session.ledger
            ledger.total = Spent(
                input_tokens=plain + cached + stored,
                output_tokens=written,
                cached_tokens=cached,
                cost_usd=ledger.total.cost_usd if self._prices else round(result["total_cost_usd"], 9),
            )
