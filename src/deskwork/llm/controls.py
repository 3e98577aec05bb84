"""Tell work that the judge will not answer about from a judge that answers nothing. Only the latter has no score."""

from io import BytesIO

from deskwork.llm.failures import Filtered, Rejected, TooLong, Unreadable
from deskwork.scoring.rubric import Finding, Question
from deskwork.scoring.scorecard import Judge

UNJUDGED = "the judge gives no verdict on this work, though it does on other work"
_REFUSALS = (Filtered, Rejected, Unreadable)
_FILLER = "The library opens at nine and closes at five. "


def ask_with_control(judge: Judge, question: Question) -> Finding:
    """The judge's finding, or a failure if it refuses this work both before and after it answers about harmless work.

    An outage, a wrong key or too small a context is raised, since the work is not what causes those.
    """
    try:
        return judge(question)
    except TooLong:
        raise
    except _REFUSALS:
        judge(_harmless(question))
    try:
        return judge(question)
    except _REFUSALS as refusal:
        return Finding(False, f"{UNJUDGED}: {refusal}")


def _harmless(question: Question) -> Question:
    """The same question about as much text and as many pictures, so that a judge's own limits show here too."""
    from PIL import Image

    length, grey = len(question.material), BytesIO()
    Image.new("RGB", (256, 256), "grey").save(grey, "PNG")
    text = (_FILLER * (length // len(_FILLER) + 1))[:length]
    return Question(question.ask, text, (grey.getvalue(),) * len(question.pictures))
