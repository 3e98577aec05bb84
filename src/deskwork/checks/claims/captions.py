"""A caption claims that its picture shows the subject that it names."""

import re
from collections.abc import Iterator, Sequence

from deskwork.artifacts import Box, Shape
from deskwork.checks import find
from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.phrases import blanked, content_words, phrases
from deskwork.checks.scene import Part, Scene
from deskwork.world.facts import Subject

_MOST_WORDS, _MOST_GAP_PT = 14, 40
_MOST_WORDS_IN_PARAGRAPH = 28
_MOST_WORDS_OVER, _MOST_GAP_OVER_PT = 7, 16
_PREDICATE = phrases("is, are, was, were, has, have, had, cost*, comes, takes, needs, note, cheapest, dearest")
_OF_A_PICTURE = phrases("photo*, picture*, image*, figure, shown, shows, above, below, this, here")
_ROW = re.compile(r"\b(?:left[ -]to[ -]right|right[ -]to[ -]left|from (?:the )?(?:left|right)\b(?! to)|L[–-]R)\b", re.I)
_OF_A_ROW = phrases("show, pictured, row, reading, order, far, lower, bottom, top, hand")
_SIDE = re.compile(r"\b(left|right)\b", re.IGNORECASE)


def caption_claims(sentences: Sequence[Sentence], scene: Scene) -> Iterator[Claim]:
    """Contradicted where a short line by a subject's picture names another of its kind, and not that one."""
    pictures = find.pictures().optional(scene)
    for sentence in (each for each in sentences if pictures and any(x.subject.pictures for x in each.named)):
        if _is_in_order(sentence) or _SIDE.search(sentence.text):
            yield from _misplaced(sentence, scene, pictures)
    for sentence in (each for each in sentences if pictures and _could_be_a_caption(each)):
        named = {each.subject for each in sentence.named if each.subject.pictures}
        under = [each for each in pictures if named and _stands_under(sentence, each)]
        for picture in under or [each for each in pictures if named and _labels(sentence, each)]:
            kinds = {each.kind for each in named} - {each.kind for each in named if _shows(scene, picture, each)}
            peers = (each for each in sentence.knowledge.facts.subjects if each.kind in kinds and each not in named)
            if shown := next((each for each in peers if each.pictures and _shows(scene, picture, each)), None):
                yield sentence.claim("contradicted", f"its picture shows {shown.name}", sentence.text)


def _is_in_order(sentence: Sentence) -> bool:
    """Whether it says that it names pictures in their order."""
    lead = sentence.text[: sentence.named[0].start]
    if _ROW.search(sentence.text):
        return not content_words(_OF_A_ROW.sub(" ", _OF_A_PICTURE.sub(" ", _ROW.sub(" ", lead))))
    return bool(_OF_A_PICTURE.search(lead) and re.search(r"\bin order\b", lead))


def _misplaced(sentence: Sentence, scene: Scene, pictures: Sequence[Part]) -> Iterator[Claim]:
    """Contradicted where it puts a subject's picture on the wrong side of another's."""
    pages = {each.page for each in sentence.statement.spots}
    near = [each for each in pictures if each.page in pages or scene.kind == "document"]
    named = [each for each in sentence.named if each.subject.pictures]
    peers = [each for each in sentence.knowledge.facts.subjects if each.kind == named[0].subject.kind and each.pictures]
    shown = {each: [x.box for x in near if x.box and _shows(scene, x, each)] for each in peers}
    boxes = {subject: found[0] for subject, found in shown.items() if len(found) == 1}
    row = sorted(boxes, key=lambda each: boxes[each].center[0])
    if len(row) < 2 or max(each.top for each in boxes.values()) >= min(each.bottom for each in boxes.values()):
        return
    truth = f"from the left they show {', '.join(each.name for each in row)}"
    if _is_in_order(sentence):
        said = list(dict.fromkeys(each.subject for each in named if each.subject in row))
        wanted = [each for each in row if each in said]
        if said != (wanted[::-1] if re.search(r"right to left|from the right", sentence.text, re.I) else wanted):
            yield sentence.claim("contradicted", truth, sentence.text)
        return
    sides = _SIDE.findall(sentence.text)
    for side, each in zip(sides, named, strict=True) if len(sides) == len(named) and _is_bare(sentence) else ():
        if each.subject is row[-1 if side.lower() == "left" else 0]:
            yield sentence.claim("contradicted", truth, sentence.text)


def _is_bare(sentence: Sentence) -> bool:
    """Whether it has only names, sides and words for pictures."""
    text = sentence.text
    for each in sentence.named:
        text = blanked(text, each.start, each.end)
    return not content_words(_OF_A_ROW.sub(" ", _OF_A_PICTURE.sub(" ", _SIDE.sub(" ", text))))


def _could_be_a_caption(sentence: Sentence) -> bool:
    statement = sentence.statement
    is_short = len(statement.text.split()) <= _MOST_WORDS
    is_in_prose = statement.passage and len(statement.passage.block.text.split()) > _MOST_WORDS_IN_PARAGRAPH
    is_a_remark = (is_in_prose or _PREDICATE.search(sentence.text)) and not _OF_A_PICTURE.search(sentence.text)
    # A note may stand under a picture and not speak of it.
    if is_a_remark or not is_short or _SIDE.search(sentence.text):
        return False
    return bool(sentence.named and statement.spots) and not (statement.is_heading and not statement.cell)


def _stands_under(sentence: Sentence, picture: Part) -> bool:
    page, box = sentence.statement.spots[0]
    ink, frame = Box(*box), picture.box
    if frame is None or page != picture.page:
        return False
    return -4 <= ink.top - frame.bottom <= _MOST_GAP_PT and frame.left <= ink.center[0] <= frame.right


def _labels(sentence: Sentence, picture: Part) -> bool:
    """Whether it is a text box of a few words, no wider than the picture, and on it or just over it."""
    page, box = sentence.statement.spots[0]
    ink, frame, passage = Box(*box), picture.box, sentence.statement.passage
    owner = passage.block.owner if passage else None
    if frame is None or page != picture.page or not isinstance(owner, Shape):
        return False
    is_within = frame.left - 2 <= ink.left and ink.right <= frame.right + 2
    is_near = frame.top - _MOST_GAP_OVER_PT <= ink.bottom <= frame.bottom
    return is_within and is_near and len(owner.text.split()) <= _MOST_WORDS_OVER


def _shows(scene: Scene, picture: Part, subject: Subject) -> bool:
    return bool(find.picture(subject.name, *subject.pictures, cropping=True).optional(scene, picture))
