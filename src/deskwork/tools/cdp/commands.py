"""A client's commands: how they are read, and which of them Chromium is given."""

import json
import re
from dataclasses import dataclass, field, replace
from typing import Any

from deskwork.box.channel import Refused

Json = dict[str, Any]

# These act within pages. A domain that is not named, also one that a later Chromium adds, is refused.
_PAGE_DOMAINS = frozenset(
    {
        *("Accessibility", "Animation", "Audits", "Autofill", "CSS", "CacheStorage", "Console", "DOM", "DOMDebugger"),
        *("DOMSnapshot", "DOMStorage", "Debugger", "DeviceOrientation", "Emulation", "Fetch", "HeapProfiler", "IO"),
        *("IndexedDB", "Input", "Inspector", "LayerTree", "Log", "Media", "Network", "Overlay", "Page", "Performance"),
        *("PerformanceTimeline", "Profiler", "Runtime", "Schema", "Security", "ServiceWorker", "Storage", "WebAuthn"),
        "WebMCP",
    }
)
# Of the domains that act on the whole browser, only these. The others load extensions, start programs, open the
# developer tools, or give a page or a nested message the whole protocol, past this filter.
_BROWSER_METHODS = frozenset(
    {
        *("Browser.cancelDownload", "Browser.close", "Browser.getVersion", "Browser.getWindowBounds"),
        *("Browser.getWindowForTarget", "Browser.grantPermissions", "Browser.resetPermissions"),
        *("Browser.setContentsSize", "Browser.setDownloadBehavior", "Browser.setPermission", "Browser.setWindowBounds"),
        *("Target.activateTarget", "Target.attachToBrowserTarget", "Target.attachToTarget", "Target.autoAttachRelated"),
        *("Target.closeTarget", "Target.createBrowserContext", "Target.createTarget", "Target.detachFromTarget"),
        *("Target.disposeBrowserContext", "Target.getBrowserContexts", "Target.getTargetInfo", "Target.getTargets"),
        *("Target.setAutoAttach", "Target.setDiscoverTargets"),
    }
)
_BARRED_METHODS = frozenset({"Page.addCompilationCache"})
"""V8 runs such a cache unchecked, so it could hold any machine code."""
_SCRIPTS = frozenset(
    {"Runtime.evaluate", "Runtime.callFunctionOn", "Runtime.runScript", "Debugger.evaluateOnCallFrame"}
)


@dataclass(frozen=True)
class Command:
    id: int
    method: str
    parameters: Json = field(default_factory=dict)
    session: str = ""
    """The client's session with one page. Empty for the browser itself."""

    @classmethod
    def parse(cls, text: str | bytes) -> "Command":
        """Raises ValueError if it is no command."""
        try:
            message = json.loads(text)
            json.dumps(message, allow_nan=False)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        match {"params": None, "sessionId": None} | message if isinstance(message, dict) else None:
            case {"id": int(id), "method": str(method), "params": dict() | None, "sessionId": str() | None}:
                return cls(id, method, message.get("params") or {}, message.get("sessionId") or "")
        raise ValueError("a command has an integer id, a method, and may have params and a sessionId")

    @property
    def is_script(self) -> bool:
        return self.method in _SCRIPTS

    @property
    def files(self) -> list[str]:
        """The paths that it gives to a page, in a file field or by dropping them."""
        match self.method, self.parameters:
            case ("DOM.setFileInputFiles", {"files": [*paths]}) | (
                "Input.dispatchDragEvent",
                {"data": {"files": [*paths]}},
            ):
                return [str(path) for path in paths]
        return []

    def text(self, name: str) -> str:
        """A parameter, or nothing if it is not a text."""
        return value if isinstance(value := self.parameters.get(name), str) else ""

    def number(self, name: str) -> int:
        """A parameter, rounded, or 0 if it is not a number."""
        return round(value) if isinstance(value := self.parameters.get(name), int | float) else 0

    def encode(self) -> str:
        """Written afresh, so that Chromium cannot read it in another way than the filter did."""
        return self._message(method=self.method, params=self.parameters)

    def result(self) -> str:
        return self._message(result={})

    def error(self, cause: str) -> str:
        return self._message(error={"code": -32000, "message": f"deskwork: {cause}"})

    def _message(self, **parts: object) -> str:
        return json.dumps({"id": self.id, **parts, **({"sessionId": self.session} if self.session else {})})


def permitted(command: Command) -> Command:
    """The command as Chromium is to get it. Raises Refused for one that reaches beyond browsing."""
    method = command.method
    if method in _BARRED_METHODS or not (method in _BROWSER_METHODS or method.partition(".")[0] in _PAGE_DOMAINS):
        raise Refused(f"{method[:100]} is not offered, since it reaches beyond the browser's pages")
    if method == "Target.createBrowserContext" and {"proxyServer", "proxyBypassList"} & command.parameters.keys():
        raise Refused("a context cannot have a proxy of its own: the box reaches the task's sites through deskwork's")
    # A browser overlooks control characters and spaces in some places, so here they count nowhere.
    if re.match(r"(?i)(view-source:)*devtools:", re.sub(r"[\0- ]", "", command.text("url"))):
        raise Refused("the developer tools are not offered")
    if method.endswith(".setDownloadBehavior"):
        # A client names a folder of its own machine. In the box, that would let it write files anywhere.
        kept = {name: value for name, value in command.parameters.items() if name != "downloadPath"}
        return replace(command, parameters=kept | {"behavior": "deny" if kept.get("behavior") == "deny" else "default"})
    return command
