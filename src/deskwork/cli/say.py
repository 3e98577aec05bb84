from deskwork.client import Desk

_HELP = "Usage: deskwork say TEXT…\n\n  {}"


def command(words: list[str]) -> int:
    """Keep the agent's reasoning beside its next step. It is no step."""
    if words == ["--help"]:
        print(_HELP.format(command.__doc__))
    else:
        Desk.connect().say(" ".join(words))
    return 0
