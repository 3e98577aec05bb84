"""Codex, read through `codex exec --json` and its session's log, which alone has each reply's tokens."""

import json
import os
import re
import shlex
from collections.abc import Mapping
from pathlib import Path

from deskwork.agents.adapters.workspace import Workspace
from deskwork.agents.named.program import Event, Program
from deskwork.errors import BadInput
from deskwork.llm.prices import Price
from deskwork.tools.session import Session

_FLAGS = """
    exec --json --skip-git-repo-check --sandbox read-only -c features.shell_tool=false -c web_search=disabled
    -c project_doc_max_bytes=0 -c skills.include_instructions=false -c model_reasoning_summary=auto
    -c mcp_servers.deskwork.command=deskwork -c 'mcp_servers.deskwork.args=["mcp"]'
    -c 'mcp_servers.deskwork.env_vars=["DESKWORK_ATTEMPT"]' -c mcp_servers.deskwork.required=true
    -c mcp_servers.deskwork.default_tools_approval_mode=approve -c mcp_servers.deskwork.tool_timeout_sec=900
"""
_LASTING = re.compile(
    r"status 40[1-4]|unauthorized|api.key|quota|billing|credit|usage limit|(sign|log) in|model.*not (exist|found|supp)",
    re.IGNORECASE,
)
_OWN = re.compile(r"context window|flagged|content.(policy|filter)|invalid.prompt|max_output_tokens", re.IGNORECASE)


class Codex(Program):
    name, executable, package, provider = "codex", "codex", "@openai/codex", "openai"

    def __init__(self, session: Session, model: str, prices: Mapping[str, Price]) -> None:
        super().__init__(session, model, prices)
        self._step, self._last_message = 1, ""
        self._whole: Mapping[str, int] = {}

    @classmethod
    def command_line(cls, model: str, template: Path | None, max_cost: float | None) -> list[str]:
        words = [cls.executable, *shlex.split(_FLAGS), *(["--model", model] if model else [])]
        if address := os.environ.get("OPENAI_BASE_URL"):
            settings = {"name": "gateway", "base_url": address, "wire_api": "responses"}
            settings |= {"env_key": "CODEX_API_KEY"} if _key() else {}
            for name, value in settings.items():
                words += ["-c", f"model_providers.gateway.{name}={json.dumps(value)}"]
            words += ["-c", "model_provider=gateway"]
        elif not (template or _key() or _login().is_file()):
            raise BadInput("codex needs OPENAI_API_KEY, or a login: run `codex login`")
        return [*words, "--", "{prompt}"]

    def prepare(self, space: Workspace) -> None:
        """It always reads the AGENTS.md in its home, so it gets a new one."""
        self._home = Path(space.values.get("{state}") or space.private / "codex")
        self._home.mkdir(exist_ok=True)
        self._earlier = set(self._home.glob("sessions/**/*.jsonl"))
        space.variables["CODEX_HOME"] = str(self._home)
        if (self._home / "auth.json").exists():
            return
        if key := _key():
            space.variables["CODEX_API_KEY"] = key
        elif _login().is_file():  # A link, since a token that is renewed in a copy would sign the user out.
            (self._home / "auth.json").symlink_to(_login().resolve())

    def logs(self) -> list[Path]:
        return sorted(set(self._home.glob("sessions/**/*.jsonl")) - self._earlier)

    def read(self, event: Event) -> None:
        match event:
            case {"type": "token_usage_record", "payload": {"model": model, "usage": usage}}:
                self._spend(model, usage)
            case {"type": "response_item", "payload": {"type": "custom_tool_call_output" | "function_call_output"}}:
                self._step = self.session.steps + 1
            case {"type": "item.completed", "item": {"type": "reasoning" | "agent_message" as kind, "text": text}}:
                self.failure, self._last_message = None, text if kind == "agent_message" else ""
                self.say(text)
            case {"type": "item.started", "item": {"type": "mcp_tool_call"}}:
                self.failure, self._last_message = None, ""
            case {"type": "error", "message": words} | {"type": "turn.failed", "error": {"message": words}}:
                self.fail(words, "own" if _OWN.search(words) else "lasting" if _LASTING.search(words) else "outage")
            case {"type": "turn.completed", "usage": usage}:
                self.answer, self.failure, self._whole = self._last_message, None, usage

    def conclude(self) -> None:
        """With a release whose log is not understood, the total that it prints at its end is all there is."""
        if not self._replies and self._whole:
            self._spend(self.model, self._whole)

    def _spend(self, model: str, usage: Mapping[str, int]) -> None:
        cached, stored = usage.get("cached_input_tokens", 0), usage.get("cache_write_input_tokens", 0)
        sent, written = usage.get("input_tokens", 0), usage.get("output_tokens", 0)
        self.spend(self._step, model, sent=sent, written=written, cached=cached, stored=stored)


def _key() -> str | None:
    return os.environ.get("CODEX_API_KEY") or os.environ.get("OPENAI_API_KEY")


def _login() -> Path:
    return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex", "auth.json")
