"""Text that was plainly never meant for the reader."""

import re
from collections.abc import Iterator, Sequence

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.phrases import phrases
from deskwork.checks.presentation.faults import is_placeholder
from deskwork.checks.values.text import words

_LATER = r"(?:this|these|that|it|me|them)"
_PART = r"""(?:quot(?:e|ation)|picture|photo|image|figure|number|source|link|citation|reference|chart|detail|text
    |sentence|paragraph|line|example|caption|title|name|date|price|summary|conclusion|intro|something|more|logo)s?"""
_GAP = r"""(?:number|amount|figure|price|cost|value|total|sum|year|month|day|time|place|venue|reason|details?|quote
    |url|citation|caption|how\ (?:many|much|long)|x+|n|tbc|tba|blank|missing|check|confirm)"""
_AWAITED = r"(?:bio|biography|photo|picture|image|portrait|caption|quot(?:e|ation)|citation|chart|text|summary|logo)s?"
_OFFER = r"""(?:(?:let\ me\ know|tell\ me|just\ say)\ (?:if|whether)\ you|(?:would|do|if|should)\ you)
    (?:\ would|['’]d)?\ (?:like|want|need|prefer)"""
_REWORK = r"(?:shorten|lengthen|condense|simplify|rewrite|reword|rephrase|reformat|redo|tweak|polish|adjust|expand)"
_VERSION = r"""(?:(?:an?\ (?:more\ \w+|less\ \w+|\w+er|different|revised|condensed)|another)\ (?:version|draft|tone)
    |(?:any\ )?(?:further\ |other\ |more\ )?(?:changes|edits|tweaks|adjustments|revisions)
    |(?:it|this|anything)\ (?:shorter|longer|simpler|changed|adjusted|reworded|shortened))"""
_WILLING = r"(?:I\ (?:can|could)(?:\ also)?|(?:shall|should)\ I|(?:I['’]m\ |I\ am\ |I['’]d\ be\ |^)happy\ to)"
_KINDS = {
    "a gap that was never filled": rf"""
    (?:\b(?:an?|the|for|of|in|on|at|by|to|about|is|are|was|has|have|needs?|costs)\ |[£$€]|:\ |^)
    [\[<{{](?:(?:(?!per\ |in\ |a\ |by\ )[a-z]+\ )?{_GAP}(?:\ (?:of\ \w+|here|needed|to\ \w+))?|\?+|_+)[\]>}}]
    |[£$€]\ ?(?:x{{2,}}|\?+|_{{2,}})(?!\w)|(?-i:\bXX\ [a-z])""",
    "an instruction to oneself": rf"""\b(?:add|insert|put|paste|write|find)\ (?:\w+\ ){{0,3}}{_PART}\ (?:\w+\ ){{0,5}}
    (?:if\ (?:there\ is\ |there['’]s\ |I\ have\ )?(?:time|room|space)|here(?=\s*[)\]]))\b
    |[(\[](?:maybe\ |need\ to\ |must\ |remember\ to\ )?(?:(?:add|insert|paste)\ (?:\w+\ ){{0,2}}{_PART}\s*[)\]]
    |(?:reword|rewrite|rephrase|shorten|expand|finish|fill\ in)(?:\ {_LATER}(?:\ \w+)?)?[)\]])""",
    "a note in square brackets": r"""\[(?:(?:must|need\ to|remember\ to|to|please)\ )?
    (?:(?:double[- ]|re-?)check|check|confirm|verify|ask|chase|add|insert|paste|update|fix|find|look\ up|replace|remove
    |delete|rewrite|reword)\ (?!here\b|against\ delivery|out\ (?:more|how|why)|to\ (?:your\ )?(?:calendar|diary)
    |availability\]|your\b|us\b|an?\ question)[^\]]{2,80}\](?!\()
    |\[(?!see|click|read|view|book|buy|more|available|listed|shown|found|source|link|details)
    [^\]]{3,60}\ here\](?!\()""",
    "a promise of what is missing": rf"""\b{_AWAITED}:?\ (?:(?:is\ |are\ )?(?:still\ )?to\ (?:follow|come
    |be\ (?:added|supplied|written|inserted|sent))|will\ (?:follow|be\ (?:added|inserted))|coming\ soon|pending|awaited)
    (?:\W*$|\ (?:once|when|as\ soon|later|soon|shortly)\b)
    |[(\[](?:add|insert|paste|put|write|find)\ (?:\w+\ ){{0,3}}{_PART}\ (?:[\w'’]+\ ){{0,6}}(?:later|tomorrow)\s*[)\]]
    |^\W*(?:still\ )?waiting\ (?:for|on)\ (?:\w+\ ){{1,3}}to\ (?:send|confirm|reply|get\ back)\b""",
    "a chat model's offer": rf"""\b{_OFFER}\ (?:{_VERSION}(?:\ of\ (?:this|it)(?:\ \w+)?)?\s*(?:[,.!?]|$|or\b)
    |me\ to\ {_REWORK}\b(?!\ on))
    |\b(?:{_WILLING}|^want\ me\ to)
    \ (?:{_REWORK}\ (?:it|this|any|the\ (?:tone|wording|layout))\b
    |(?:make|write|produce|provide)\ {_VERSION}(?!\ of))""",
    "a note of the writer's own": phrases(
        "note to self, notes to self, note to myself, reminder to self, memo to self, self note, to do:, to-do:, todo, "
        "fixme, fix me, XXX*, WIP, delete me, delete this, remove me, remove this, ignore this, do not keep, "
        "come back to this, before this goes out, before I send, before I hand, scratchpad, scratch pad, "
        "scratch work*, scratch calc*, scratch area, rough notes, rough work*, draft notes, working notes, my notes, "
        "old draft, previous draft, rough draft, temp calc*, I still have to, I should check, hmm*, ugh, oops, lol, "
        "idk, citation needed, placeholder, dummy text, sample text, filler text, blah, needs work, needs rewriting"
    ).pattern
    + rf"""|\b(?:check|fix|verify|redo|rewrite|reword|tidy|finish|delete|remove|update|add|find|fill\ in)
    \ (?:\w+\ ){{0,5}}later\b(?!\ \w)
    |\b(?:double[- ]check|re-?check|check|fix|verify|rewrite|reword)\ {_LATER}(?:\ again)?\W*$
    |^\W*(?:draft|tmp|test(?:ing)?|untitled|copy\ of\ \w+)(?:\W+(?:v?\d+|test(?:ing)?|copy|only|ignore))*\W*$
    |\bbefore\ (?:sending|submitting|handing)(?:\ (?:it|this|in|over|out))*\W*$
    |^\W*(?:I\ )?still\ need\ to\b|\bI\ need\ to\ (?:double[- ]check|check|verify|fix|find|look|redo|confirm)\b
    |\bI\ need\ to\ finish\b(?!\ (?:in|within|under|inside|by|the\ race)\b)
    |^\W*(?:insert|paste|type|put|add|write|enter)\ (?:\w+\ ){{1,5}}here\W*$|^\W*(?:\w+\ ){{1,3}}(?:goes|go)\ here\W*$
    |^\W*(?:scratch|unfinished|not\ finished|old\ version)\s*(?:$|[:(,.–—-])
    |\bdraft\W+(?:v\d|do\ not|not\ for)|\?{{3}}|!{{4}}""",
    "a web page's furniture": phrases(
        "skip to content, skip to main content, skip to navigation, accept cookies, accept all, reject cookies, "
        "reject all, we use cookies, site uses cookies, website uses cookies, cookie settings, cookie policy, "
        "manage cookies, manage preferences, privacy policy, subscribe to our newsletter, sign up for our newsletter, "
        "subscribe today, subscribe now, add to basket, add to cart, share on Facebook, share on Twitter, "
        "share this article, share this page, page not found, 404 not found, error 404, enable JavaScript, "
        "search the web, continue reading, jump to recipe, print recipe, you may also like, related articles"
    ).pattern
    + r"""|^\W*(?:sign\ in|log\ ?in|show\ more|read\ more|no\ thanks|advertisement|sponsored|loading
    |menu\ search)[^\w§]*$
    |\bhome\s*[>›»]\s*\w|\[e\d+\]""",
    "a chat model's remark": phrases(
        "as an AI, as a language model, would you like me to, I cannot browse, I can't browse, regenerate response, "
        "copy code, task complete*, the user asked, the user wants, the user requested, "
        "like me to make this, want me to make this, like me to rewrite, like me to shorten, like me to reword"
    ).pattern
    + r"""|^\W*(?:sure|certainly|of\ course|okay|ok)[,!]\ here|^\W*(?:certainly|sure)!$
    |\bhope\ (?:this|that)\ helps\W*$|\blet\ me\ know\ if\ you(?:['’]d\ like|\ want)\ me\ to\b
    |\bI(?:\ could\ not|\ couldn['’]t|(?:\ was|\ am|['’]m)\ unable\ to)\ (?:find|open|load|access|download|verify)\b
    |\bhere(?:\ is|['’]s|\ are)\ .{0,40}\b(?:you\ (?:asked\ for|requested)|as\ requested)
    |^\W*(?:now\ |next,?\ )?(?:I\ will\ now|I['’]ll\ now|let\ me\ now|let\ me\ (?:check|search|open|click))""",
    "markup or an error": r"""</?(?:p|div|span|br|b|i|li|ul|td|tr|a|h\d|html|body|strong)(?:\s[^<>]{0,80})?/?>
    |&(?:nbsp|amp|quot|\#\d+);
    |```|\*\*\w[^*]{0,80}\*\*|^\#{1,4}\ \w|\]\(https?:|\#(?:REF!|NAME\?|VALUE!|DIV/0!|N/A|NUM!)|\bErr:\d{3}|Error!\ \w
    |\[object\ Object\]|(?-i:\b(?:undefined|NaN|Traceback)\b)|\ufffd|^=[A-Z]+\(|\bctrl\+[a-z]\b|\\n\b""",
    "stray typing": r"""asdf|sdfg|dfgh|fghj|hjkl|qwer|zxcv|\b(?:foo|foobar|abc\ ?123|xyz|asd)\b
    |\b(?=[a-z]*([a-z])\1{3})[a-z]+\b|(?-i:\b[b-df-hj-np-tv-xz]{6,}\b)|\b(test|bla)\W+\2\b""",
}
_PATTERNS = {kind: re.compile(pattern, re.IGNORECASE | re.VERBOSE) for kind, pattern in _KINDS.items()}
_REPEATED_WORDS, _PROMPT_WORDS = 8, 6


def leftovers(sentence: Sentence) -> Iterator[Claim]:
    """At most one claim. Placeholders are left to `presentable()`, and words that the task itself uses are no sign."""
    text, knowledge = sentence.text, sentence.knowledge
    is_header = sentence.statement.cell and sentence.statement.is_heading and len(text.split()) == 1
    if is_placeholder(text) or is_header:
        return
    for kind, pattern in _PATTERNS.items():
        found = pattern.search(re.sub(r"#[\dA-Fa-f]{6}\b|\b[\dA-F]{6}\b", "", text))
        if found and kind == "a note in square brackets" and _labels_a_link(sentence, found[0]):
            continue
        is_furniture = kind == "a web page's furniture"
        if found and (is_furniture or not (words(found[0]) and knowledge.holds_words(found[0]))):
            yield sentence.claim("leftover", kind, found[0])
            return
    said = words(text)
    is_order = len(said) >= _PROMPT_WORDS and phrases("please, LibreOffice, you, browser").search(text)
    if is_order and " ".join(said) in " ".join(words(knowledge.facts.prompt)):
        yield sentence.claim("leftover", "a piece of the request", text)


def _labels_a_link(sentence: Sentence, bracketed: str) -> bool:
    """Whether the words are a link's, or lead to an address."""
    statement, label = sentence.statement, bracketed.strip("[]")
    if re.match(r"[\s:–—-]*§", sentence.text.partition(bracketed)[2]):
        return True
    passage = statement.passage
    return bool(
        passage and label in "".join(passage.block.text[x.start : x.end] for x in passage.glimpses if x.span.link)
    )


def repeats(sentences: Sequence[Sentence]) -> Iterator[Claim]:
    """A long sentence that stands twice under one heading, or on one slide, outside any table."""
    seen = set()
    for sentence in sentences:
        statement, said = sentence.statement, words(sentence.text)
        block = statement.passage and statement.passage.block
        if block and not statement.cell and not block.is_furniture and len(said) >= _REPEATED_WORDS:
            key = (said, statement.context, block.page, bool(block.lines))
            if key in seen:
                yield sentence.claim("leftover", "a second copy of the same sentence", statement.text)
            seen.add(key)
