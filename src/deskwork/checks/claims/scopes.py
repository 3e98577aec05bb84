"""A title or a caption must not give the work another place, kind, basis or day than it has."""

import re
from collections.abc import Iterator

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.declarations import Scope
from deskwork.checks.claims.figures import Measure, agree
from deskwork.checks.claims.free_figures import OWN_DATE
from deskwork.checks.claims.phrases import VERB, content_words, phrases
from deskwork.checks.claims.polarity import DENIAL
from deskwork.checks.claims.roster import Roster

_CONTRAST = phrases(
    "other*, another, next, last, later, earlier, previous*, also, too, than, versus, vs, compar*, see, source*, if, "
    "left out, exclud*, ruled out, miss*, divid*, scal*, convert*, working*, reference, only, but, old*"
)
_IS = re.compile(r"\b(?:is|are|comes?)(?: all| given| shown| taken)?(?= (?:for|from|per|as of|as at|about|on|out of) )")
_COUNT = r"(?:\d+|two|three|four|five|six|seven|eight|nine|ten)"
_LEADS = re.compile(
    rf"(?:^|[:,(–—] ?|- |\b(?:for|in|on|per) )(?:(?:an?|the|our|my|all) )?(?:top )?(?:{_COUNT} )?(?:\w+est )?$",
    re.IGNORECASE,
)
_ENDS = re.compile(r"\s*(?:$|[.,;()–—-]|(?:for|in|on|from|with|by|at|of)\b|\d)")
_AS_OF = re.compile(
    r"""(?:\ \(%\))?(?:\ (?:of|for|in|by)(?:(?:\ the)?(?:\ [A-Z][a-z]+)+|(?:\ (?:each|the|all))?\ [a-z]+))?
    (?:(?:\ is|\ are|,)?\ (?:on|for|at|as\ of|as\ at)\ |[,:]\ |\ \(|\ [–—-]\ )(?:[A-Z][a-z]+day,?\ )?""",
    re.VERBOSE,
)


def scope_claims(sentence: Sentence, roster: Roster) -> Iterator[Claim]:
    """At most one claim. A sentence with a verb of its own may speak of anything, and is left alone."""
    scopes, text = [each for each in sentence.knowledge.by_attribute if isinstance(each, Scope)], sentence.text
    if not scopes or not _is_a_title(sentence, roster):
        return
    rows = [each for each in sentence.named if each.subject.kind in roster.groups]
    passage = sentence.statement.passage
    whole = passage.block.text if passage else text
    for scope in (each for each in scopes if not phrases(each.titles_without).search(whole)):
        about = phrases(scope.titles_with).search(text)
        is_of_one = any(not (about and about.start() <= each.start < about.end()) for each in rows)
        if is_of_one or (scope.titles_with and not about):
            continue
        if wrong := _other_day(sentence, scope, about.end()) if scope.day and about else _rival(sentence, scope):
            yield sentence.claim("contradicted", scope.name, wrong)
            return


def _is_a_title(sentence: Sentence, roster: Roster) -> bool:
    """Whether it stands by itself, with the work that was asked for, and labels no value."""
    text, statement, cell = sentence.text, sentence.statement, sentence.statement.cell
    if any(each.search(text) for each in (_CONTRAST, DENIAL, OWN_DATE)) or re.search(r"[=÷×§?]", text):
        return False
    if cell and cell.grid.sheet:
        is_a_corner = statement.is_heading and not statement.before and cell.column == 1 and len(text.split()) > 3
        is_alone = not (statement.label or statement.context or statement.is_heading)
        if not (is_alone or is_a_corner) or not any(each.grid.page == cell.grid.page for each in roster.tables):
            return False
    return not VERB.search(_IS.sub("", text)) and not (cell and not cell.grid.sheet)


def _rival(sentence: Sentence, scope: Scope) -> str:
    """The words for another scope, where they head the title or say what it is for."""
    text = sentence.text
    for said in phrases(scope.rather_than).finditer(text):
        before, after = text[: said.start()], text[said.end() :]
        is_led = _LEADS.search(before) or re.search(rf"{_IS.pattern} (?:\w+ (?:the )?)?$", before)
        is_own_phrase = re.match(r"(?:per|out of|for) ", said[0])
        is_a_heading = not sentence.statement.cell or content_words(before + after)
        if (is_led or is_own_phrase) and _ENDS.match(after) and is_a_heading:
            return said[0]
    return ""


def _other_day(sentence: Sentence, scope: Scope, start: int) -> str:
    """The title's one date, if what is `called` is said to be of that day, and it is not."""
    text, dates = sentence.text, [each for each in sentence.figures if each.kind == "date"]
    if len(dates) != 1 or not scope.day:
        return ""
    between, after = text[start : dates[0].start], text[dates[0].end :]
    if not _AS_OF.fullmatch(between):
        return ""
    is_true = any(agree(each, Measure("date", scope.day.toordinal())) for each in dates[0].measures)
    return "" if is_true or not re.match(r"\s*(?:$|[.,;()])", after) else text[dates[0].start : dates[0].end]
