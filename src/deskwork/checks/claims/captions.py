"""A caption claims that its picture shows the subject that it names."""

from collections.abc import Iterator, Sequence

from deskwork.artifacts import Box, Shape
from deskwork.checks import find
from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.phrases import phrases
from deskwork.checks.scene import Part, Scene
from deskwork.world.facts import Subject

_MOST_WORDS, _MOST_GAP_PT = 14, 40
_MOST_WORDS_OVER, _MOST_GAP_OVER_PT = 7, 16
_PREDICATE = phrases("is, are, was, were, has, have, had, cost*, comes, takes, needs, note, cheapest, dearest")
_OF_A_PICTURE = phrases("photo*, picture*, image*, figure, shown, shows, above, below, this, here")


def caption_claims(sentences: Sequence[Sentence], scene: Scene) -> Iterator[Claim]:
    """Contradicted where a short line by a subject's picture names another of its kind, and not that one."""
    pictures = find.pictures().optional(scene)
    for sentence in (each for each in sentences if pictures and _could_be_a_caption(each)):
        named = {each.subject for each in sentence.named if each.subject.pictures}
        under = [each for each in pictures if named and _stands_under(sentence, each)]
        for picture in under or [each for each in pictures if named and _labels(sentence, each)]:
            kinds = {each.kind for each in named} - {each.kind for each in named if _shows(scene, picture, each)}
            peers = (each for each in sentence.knowledge.facts.subjects if each.kind in kinds and each not in named)
            if shown := next((each for each in peers if each.pictures and _shows(scene, picture, each)), None):
                yield sentence.claim("contradicted", f"its picture shows {shown.name}", sentence.text)


def _could_be_a_caption(sentence: Sentence) -> bool:
    statement = sentence.statement
    is_short = len(statement.text.split()) <= _MOST_WORDS
    is_a_remark = _PREDICATE.search(sentence.text) and not _OF_A_PICTURE.search(sentence.text)
    if is_a_remark or not is_short:  # A note may stand under a picture and not speak of it.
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
