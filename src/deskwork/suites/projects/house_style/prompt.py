"""What the manager asks, and what only the manager can say."""

from deskwork.suites.projects.house_style.data import Slide, Talk
from deskwork.tasks.task import FIT_TO_HAND_IN
from deskwork.world.user import Answer

PATH = "~/Documents/review.pptx"
USER, PASSWORD = "slides", "quill-and-ink"


def prompt(talk: Talk) -> str:
    return f"""Our annual review talk has been put together by too many hands, and it looks it. Please rebuild {PATH} \
in the house style of {talk.setting.body}. The rules are in the page “House style for slides” on our Brand Desk, where \
you can sign in as {USER} with the password {PASSWORD}. They cover masters, text, charts, diagrams and notes, and I \
want all of them followed, along with any bulletin that applies. All the charts are out of date: present figures, \
and the facts about each of our places, are on the Data Office site. My mail says who is giving the talk, and on \
which day. All three are on the browser's start page.

When the deck is rebuilt, submit it on the Brand Desk as a Proof. Their answer comes to my mail. Deal with it, and \
then submit the deck as the Final deck. That can be done only once, since it goes straight to the venue, so it has \
to be the finished thing.

The file is open in LibreOffice. It will be saved for you at the end, but you have to save it yourself each time \
before you submit it. Things may change while you work, so keep an eye on my mail, and ask me if something is mine \
to decide. {FIT_TO_HAND_IN["deck"]}"""


def choice(slide: Slide) -> Answer:
    """Which of a slide's two versions stays."""
    assert slide.place
    town, name, plan = slide.place.town, slide.place.name, slide.versions[slide.chosen][-1].text
    return Answer(
        f"the version for {name}",
        f"For {name}, keep the version that ends with “{plan}”, and delete the other.",
        about=town,
        topic="version*, variant*, alternative*, duplicate*, twice, two slides, both slides, keep, choose, delete",
        wordings=[
            f"Which version of the {name} slide do you want?",
            f"{town}: A or B?",
            f"There are two slides on {name}. Which one stays?",
            f"A sticky note says that you are to pick between the {town} slides.",
            f"Should I drop the first or the second of the slides about {town.lower()}?",
            f"The deck has {name} twice, with different plans. What would you like me to do about that?",
            f"what's your preference for {town}",
            f"Sorry to trouble you, but I can't tell which list of next steps is right for {name}.",
        ],
    )
