from deskwork.cli.act import parse_arguments
from deskwork.client import Desk
from deskwork.errors import BadInput

_HELP = "Usage: deskwork usage [input_tokens=N] [output_tokens=N] [cached_tokens=N] [cost_usd=DOLLARS]\n\n  {}"


def command(words: list[str]) -> int:
    """Add to the attempt's tokens and cost. The input tokens include the cached ones."""
    if "--help" in words:
        print(_HELP.format(command.__doc__))
    elif not (result := Desk.connect().act("usage", **parse_arguments(words))).ok:
        raise BadInput(result.text)
    return 0
