"""What no reason may read like."""

import re

_FLAWS = {
    "a float's noise": r"\d\.\d{9}",
    "a date as a number of days": r"\(4\d{4}(\.\d+)?, ",
    "a repr": r"<[\w.]+ (object|at) |\b[A-Z]\w+\(\w+=|[(\[]'|\bNone\b|\bdatetime\.",
    "two determiners": r"\b(no|an?|the|\d+) (an?|the) (?!top|left|right)\w",
    "the wrong article": r"\ba (?!one|eu|u[^aeiou][aeiou])[aeiou]|\ban (?!hour)[b-df-hj-np-tv-z][a-z]",
    "one of a plural": r"(expected|found|least|most|in|beside|among) 1 (?!series)(other )?[a-z]+[^\Wisu]s\b",
    "a name in brackets": r"\(the (first|second|last)\)",
    "a chain of ands": r"( and ((?!, ).){1,40}){3}",
    "a list of addresses": r"(https?://\S+[, ]+(or |and )?(a link to )?){4}",
    "what was sought, denied": r"expected (?:the|an?) ([^,(]+?)(?: in [^,]+)?, found no \1$",
}


def flaws_in(reason):
    """The names of what is wrong with a failing check's reason. What it quotes from the work may be anything."""
    own = re.sub(r"“[^”]*”", "“”", reason)
    found = [name for name, pattern in _FLAWS.items() if re.search(pattern, own)]
    if not re.search(r"expected .+, found .|“”.* (is|does not) .|^no history|: no history", own):
        found.append("no expectation")
    if re.search(r"found (“[\d.,]+”(, | and )){2}", reason):
        found.append("a list of figures")
    if re.search(r"expected [^,]*\w\*", reason):
        found.append("a search pattern")
    return found


def assert_well_worded(reasons):
    flawed = {reason: flaws for reason in reasons if (flaws := flaws_in(reason))}
    assert not flawed, flawed
