"""Group a client's commands, and the effects of its scripts, into actions as a person would count them."""

from dataclasses import dataclass, field

from pydantic import BaseModel

from deskwork.tools.cdp.commands import Command, Json

MAX_TEXT = 10_000
"""Longer typing is several actions, and a longer argument is cut in the record."""
_SLACK_PIXELS = 3
_MODIFIERS = {2: "Control", 1: "Alt", 4: "Meta", 8: "Shift"}
_SHIFT = 8
_NO_INPUT = ("Input.setInterceptDrags", "Input.setIgnoreInputEvents", "Input.cancelDragging")


class PageEvent(BaseModel):
    """Something that happened in a page, as the box reports it."""

    event: str
    target: str
    scripted: bool
    """Whether a client's script set it off."""
    direct: bool
    """Whether it did so with none of the page's code in between."""
    element: str = ""
    tag: str = ""
    label: str = ""
    text: str = ""
    upload: bool = False
    point: tuple[int, int] | None = None

    @property
    def description(self) -> str:
        return f"{self.tag} “{self.label}”" if self.label else self.tag


@dataclass
class Gesture:
    """An action, which may still grow."""

    tool: str
    arguments: Json = field(default_factory=dict)
    target: str = ""
    """The page's id."""
    starts: bool = True
    """False for what can only be the rest of an action, such as letting go of a button."""
    held: bool = False
    """Whether a button is down."""
    interrupted: bool = False
    """Whether the client has since turned to something else, such as looking at the page."""
    element: str = ""
    point: tuple[int, int] | None = None
    """On the screen. The arguments' x and y are within the page."""
    error: str = ""

    @property
    def scripted(self) -> bool:
        return bool(self.arguments.get("by_script"))

    def absorb(self, later: "Gesture") -> bool:
        """Take in what follows, if that is part of this action."""
        if later.target != self.target or not (self._joins_pointer(later) or self._joins_keys(later)):
            return False
        self.interrupted = False
        return True

    def hear(self, event: PageEvent) -> None:
        """Learn from the page which element the input reached."""
        reached = ("pointerdown",) if self.tool in ("click", "drag") else ("keydown", "input")
        if event.target == self.target and event.event in reached and not self.element and self.tool != "navigate":
            self.element, self.point = event.element, event.point
            self.arguments["element"] = event.description

    def includes(self, event: PageEvent) -> bool:
        """Whether a script's event only completes this action, as when it tells a page that a field has changed."""
        if self.scripted and not self.interrupted:  # No other script has been sent since.
            return True
        if event.event == "request":
            return self.scripted and not event.direct
        typed = self.tool in ("type", "select", "upload") and event.event in ("input", "change")
        ticked = self.tool == "click" and event.event in ("input", "change")
        return (typed or ticked) and event.element == self.element

    def _joins_pointer(self, later: "Gesture") -> bool:
        match self.tool, later.tool:
            case "click" | "drag", "hover" | "drag" | "release" if self.held:
                self.held = later.tool == "hover" or later.held
                if "x" in later.arguments and (self.tool == "drag" or not self._near(later)):
                    self.tool = "drag"
                    self.arguments |= {"to_x": later.arguments["x"], "to_y": later.arguments["y"]}
            case "hover", "hover" if not self.interrupted:
                self.arguments = later.arguments
            case "hover", "click" | "scroll" if self._near(later):
                self.tool, self.arguments, self.held = later.tool, later.arguments, later.held
            case "click", "click" if self._near(later) and 1 < later.count == self.count + 1 <= 3:
                self.arguments["count"], self.held = later.count, later.held
            case "scroll", "scroll" if not self.interrupted:
                self.arguments |= {name: self.arguments[name] + later.arguments[name] for name in ("right", "down")}
            case _:
                return False
        return True

    def _joins_keys(self, later: "Gesture") -> bool:
        match self.tool, later.tool:
            case "type", "type" if self.scripted and not self.arguments["text"]:  # A script emptied the field first.
                self.arguments["text"] = later.arguments["text"]
                del self.arguments["by_script"]
            case "type", "type" if not (self.interrupted or self.scripted) and len(self.arguments["text"]) < MAX_TEXT:
                self.arguments["text"] += later.arguments["text"]
            case "key", "character" if not self.interrupted:
                pass
            case _:
                return False
        return True

    @property
    def count(self) -> int:
        return int(self.arguments.get("count", 1))

    def _near(self, later: "Gesture") -> bool:
        here, there = self.arguments, later.arguments
        return all(name in here and abs(here[name] - there[name]) <= _SLACK_PIXELS for name in "xy")


def of_command(command: Command) -> Gesture | None:
    """What a command does that a person would do too. None if it only reads, or sets something up."""
    place = {"x": command.number("x"), "y": command.number("y")}
    match command.method:
        case "Page.navigate" if command.text("url") != "about:blank":  # Clients tidy up so.
            return Gesture("navigate", {"url": command.text("url")})
        case "Page.reload":
            return Gesture("reload")
        case "Page.navigateToHistoryEntry":
            return Gesture("history")
        case "Target.createTarget":
            return Gesture("tabs", {"action": "new", "url": command.text("url")})
        case "Target.closeTarget" | "Page.close":
            return Gesture("tabs", {"action": "close"})
        case "Target.activateTarget" | "Page.bringToFront":
            return Gesture("tabs", {"action": "switch"})
        case "Page.handleJavaScriptDialog":
            text = {"text": command.text("promptText")} if command.text("promptText") else {}
            return Gesture("dialog", {"accept": bool(command.parameters.get("accept")), **text})
        case "DOM.setFileInputFiles":
            return Gesture("upload", {"path": ", ".join(command.files)})
        case "Input.dispatchMouseEvent" | "Input.emulateTouchFromMouseEvent":
            return _of_mouse(command, place)
        case "Input.dispatchTouchEvent":
            return _of_touch(command)
        case "Input.dispatchDragEvent":
            return Gesture("drag", place, held=command.text("type") not in ("drop", "dragCancel"))
        case "Input.synthesizeTapGesture":
            return Gesture("click", place)
        case "Input.synthesizeScrollGesture":
            return Gesture(
                "scroll", place | {"right": -command.number("xDistance"), "down": -command.number("yDistance")}
            )
        case "Input.dispatchKeyEvent":
            return _of_key(command)
        case "Input.insertText":
            return Gesture("type", {"text": command.text("text")})
        case "Input.imeSetComposition":
            return Gesture("type", {"text": ""})
        case method if method.startswith("Input.") and method not in _NO_INPUT:
            return Gesture("input", {"method": method})
    return None


def causes(events: list[PageEvent]) -> list[PageEvent]:
    """What scripts did themselves, without how the page answered. To move the focus is no action.

    Where a script only called one of the page's functions, it is what that function did.
    """
    scripted = [each for each in events if each.scripted]
    return [each for each in [each for each in scripted if each.direct] or scripted if each.event != "focus"]


def of_script(events: list[PageEvent]) -> Gesture:
    """The action that one script took, named after the event that says most about it."""
    first = next((each for each in events if each.event not in ("pointerdown", "keydown")), events[0])
    tool, arguments = "script", {"event": first.event}
    match first.event:
        case "click" | "pointerdown":
            tool, arguments = "click", {}
        case "input" | "change" if first.upload:
            tool, arguments = "upload", {"path": first.text}
        case "input" | "change" if first.tag == "select":
            tool, arguments = "select", {"option": first.text}
        case "input" | "change":
            tool, arguments = "type", {"text": first.text}
        case "keydown":
            tool, arguments = "key", {"keys": first.text}
        case "submit" | "formdata":
            tool, arguments = "submit", {}
        case "navigate":
            tool, arguments = "navigate", {"url": first.text}
        case "request":
            tool, arguments = "fetch", {"request": first.text}
    element = {"element": first.description} if first.tag else {}
    return Gesture(tool, {**arguments, **element, "by_script": True}, first.target, element=first.element)


def _of_mouse(command: Command, place: Json) -> Gesture:
    match command.text("type"):
        case "mousePressed":
            button, count, hold = command.text("button"), command.number("clickCount"), _modifiers(command)
            unusual = {"button": button != "left" and button, "count": count > 1 and count, "hold": "+".join(hold)}
            return Gesture("click", place | {name: value for name, value in unusual.items() if value}, held=True)
        case "mouseReleased":
            return Gesture("release", place, starts=False)
        case "mouseWheel":
            return Gesture("scroll", place | {"right": command.number("deltaX"), "down": command.number("deltaY")})
    return Gesture("hover", place)


def _of_touch(command: Command) -> Gesture:
    place = {}
    match command.parameters.get("touchPoints"):
        case [{"x": int(x) | float(x), "y": int(y) | float(y)}, *_]:
            place = {"x": round(x), "y": round(y)}
    if command.text("type") == "touchStart" and place:
        return Gesture("click", place, held=True)
    return Gesture("release", place, starts=False, held=command.text("type") == "touchMove")


def _of_key(command: Command) -> Gesture:
    """Some clients send a key's text with its press, and others in an event of its own."""
    kind, text = command.text("type"), command.text("text")
    key = command.text("key") or command.text("code") or text
    chord = bool(command.number("modifiers") & ~_SHIFT)
    if kind == "keyUp" or (key in _MODIFIERS.values() and not text):
        return Gesture("modifier", starts=False)
    if not chord and (text or key).isprintable() and (text or len(key) == 1):
        return Gesture("type", {"text": text})
    keys = "+".join([*_modifiers(command), {"\r": "Enter", "\n": "Enter", "\t": "Tab"}.get(key, key)])
    return Gesture("character" if kind == "char" else "key", {"keys": keys})


def _modifiers(command: Command) -> list[str]:
    return [name for bit, name in _MODIFIERS.items() if command.number("modifiers") & bit]
