"""Names, contact details and quotations that no source holds."""

import re
from collections.abc import Iterator

from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.figures import CONTACT
from deskwork.checks.claims.phrases import blanked, content_words, phrases, stem
from deskwork.checks.values.text import words
from deskwork.checks.values.urls import find_urls
from deskwork.tasks.evidence import Meaning

_EVERYDAY = phrases(
    "January, February, March, April, May, June, July, August, September, October, November, December, Jan, Feb, Mar, "
    "Apr, Jun, Jul, Aug, Sep*, Oct, Nov, Dec, Mon, Monday*, Tue*, Wed, Wednesday*, Thu, Thur*, Fri, Friday*, Sat, "
    "Saturday*, Sun, Sunday*, Christmas, Easter, English, British, American, European, French, Italian, Indian, Asian, "
    "Mediterranean, Victorian, Earth, Celsius, Fahrenheit, Euro*, LibreOffice, Calc, Impress, Excel, PowerPoint, "
    "Microsoft, Windows, Linux, Wi Fi, Internet, Creative Commons, Key Stage, Harvard style, Sir, Madam, Mrs, Prof*, "
    "Ltd, Inc, Tel, Ref, Fig, Vol, Dept, Attn, Enc*, Avg, Approx, Dad, Mum, University, College, Academy, Council, "
    "Department, Director, Manager, Borough, County, Street, Road, Avenue, Lane, North, South, East, West, Q&A, Re"
)
_BYLINE = phrases(
    "prepared by, prepared for, compiled by, made by, made with, presented by, created by, created with, thank*"
)
_CAPITALISED = re.compile(r"(?<![\w'’#@.-])[A-ZÀ-Þ][a-zß-ÿ]{2,}(?:[A-Z][a-z]+)?\b")
_TITLE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: (?:of |the |in |for )*[A-Z][a-z]+)+")
_QUOTATION = re.compile(r"“([^”]{20,600})”|\"([^\"]{20,600})\"")
_QUOTED_WORDS = 6


def invented_names(sentence: Sentence, meaning: Meaning) -> Iterator[Claim]:
    """A claim for each name, phone number, e-mail address and quotation that the world does not hold."""
    text, knowledge = sentence.text, sentence.knowledge
    for contact in CONTACT.finditer(text):
        digits = re.sub(r"\D", "", contact[0])[-9:]
        if not (knowledge.holds_words(contact[0]) if "@" in contact[0] else digits in knowledge.digits):
            yield sentence.claim("invented", f"no source gives {contact[0]}", contact[0])
    for quoted in _QUOTATION.finditer(text):
        pieces = re.split(r"…|\.\.\.|\[.*?\]", quoted[1] or quoted[2])
        is_speech = len(quoted[0].split()) >= _QUOTED_WORDS and not quoted[0][:-1].endswith("?")
        if is_speech and not all(knowledge.holds_words(each) for each in pieces if words(each)):
            yield sentence.claim("invented", "no source has those very words", quoted[0])
    if not _BYLINE.search(f"{sentence.statement.label} {text}"):
        for name in _names(sentence, meaning):
            yield sentence.claim("invented", f"no source names {name}", name)


def _names(sentence: Sentence, meaning: Meaning) -> Iterator[str]:
    text, statement = sentence.text, sentence.statement
    hidden = [each.span() for pattern in (_EVERYDAY, CONTACT) for each in pattern.finditer(text)]
    for start, end in (*hidden, *find_urls(text), *(each[:2] for each in sentence.named)):
        text = blanked(text, start, end)
    for word in _CAPITALISED.finditer(text):
        # Any word may begin a sentence with a capital, and a rare one would pass for a name.
        is_first = not re.search(r"\w", sentence.text[: word.start()])
        is_value = statement.cell is not None and bool(statement.label) and not statement.is_heading
        could_be = not is_first or is_value or re.match(r"(?:['’]s)? [A-Z]", text[word.end() :])
        if could_be and _is_new(sentence, word[0]) and meaning.is_name(word[0]):
            yield word[0]
    is_prose = any(len(each) > 2 and re.search(rf"\b{re.escape(each)}\b", text) for each in content_words(text))
    if sentence.subjects and is_prose and not statement.is_heading:
        for title in _TITLE.finditer(text):
            if any(_is_new(sentence, each) for each in content_words(title[0])):
                yield title[0]


def _is_new(sentence: Sentence, word: str) -> bool:
    return any(stem(each) not in sentence.knowledge.vocabulary for each in words(word))
