import json
import sys

from deskwork.client import Desk, Message
from deskwork.errors import BadInput

_HELP = """\
Usage: deskwork act [--json] [TOOL key=value…]

  {summary}
  With no TOOL, list the tools and their arguments."""

# No annotations for the parser here: this module must load without it.


def command(words: list[str]) -> int:
    """Use one tool in the attempt that DESKWORK_ATTEMPT names."""
    if "--help" in words:
        print(_HELP.format(summary=command.__doc__))
        return 0
    as_json = "--json" in words
    words = [word for word in words if word != "--json"]
    desk = Desk.connect()
    if not words:
        print(json.dumps(desk.tools()) if as_json else "\n".join(map(_usage, desk.tools())))
        return 0
    result = desk.act(words[0], **parse_arguments(words[1:]))
    if as_json:
        print(json.dumps(result._asdict()))
    elif result.ok and (lines := [each.removesuffix("\n") + "\n" for each in (result.text, result.image) if each]):
        sys.stdout.buffer.write("".join(lines).encode())
    if not result.ok:
        raise BadInput(result.text)
    return 0


def parse_arguments(pairs: list[str]) -> dict[str, object]:
    """The values of `key=value` words. A key that is given more than once makes a list."""
    values: dict[str, list[str]] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise BadInput(f"arguments are written as key=value, and {pair!r} is not")
        values.setdefault(key, []).append(value)
    return {key: each if each[1:] else each[0] for key, each in values.items()}


def _usage(tool: Message) -> str:
    words, notes = [tool["name"]], [tool["description"]]
    for name, details in tool["schema"]["properties"].items():
        word = f"{name}={'|'.join(details.get('enum', ['…']))}"
        words.append(word if name in tool["schema"].get("required", []) else f"[{word}]")
        notes += [f"{name}: {details['description']}"] if "description" in details else []
        if any(each.get("type") == "array" for each in details.get("anyOf", [details])):
            notes.append(f"For several, give {name}= once for each.")
    return "\n    ".join([" ".join(words), *notes])
