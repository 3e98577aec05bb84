"""A caption claims that its picture shows the subject that it names."""

from collections.abc import Iterator, Sequence

from deskwork.artifacts import Box
from deskwork.checks import find
from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.scene import Part, Scene
from deskwork.world.facts import Subject

_MOST_WORDS, _MOST_GAP_PT = 14, 40


def caption_claims(sentences: Sequence[Sentence], scene: Scene) -> Iterator[Claim]:
    """Contradicted where a short line just under a subject's picture names another of its kind, and not that one."""
    pictures = find.pictures().optional(scene)
    for sentence in (each for each in sentences if pictures and _could_be_a_caption(each)):
        named = {each.subject for each in sentence.named if each.subject.pictures}
        for picture in (each for each in pictures if named and _stands_under(sentence, each)):
            if any(_shows(scene, picture, each) for each in named):
                continue
            kinds = {each.kind for each in named}
            peers = (each for each in sentence.knowledge.facts.subjects if each.kind in kinds and each not in named)
            if shown := next((each for each in peers if each.pictures and _shows(scene, picture, each)), None):
                yield sentence.claim("contradicted", f"the picture over it shows {shown.name}", sentence.text)


def _could_be_a_caption(sentence: Sentence) -> bool:
    statement = sentence.statement
    is_short = len(statement.text.split()) <= _MOST_WORDS
    return bool(sentence.named and statement.spots and is_short) and not (statement.is_heading and not statement.cell)


def _stands_under(sentence: Sentence, picture: Part) -> bool:
    page, box = sentence.statement.spots[0]
    ink, frame = Box(*box), picture.box
    if frame is None or page != picture.page:
        return False
    return -4 <= ink.top - frame.bottom <= _MOST_GAP_PT and frame.left <= ink.center[0] <= frame.right


def _shows(scene: Scene, picture: Part, subject: Subject) -> bool:
    return bool(find.picture(subject.name, *subject.pictures, cropping=True).optional(scene, picture))
