"""The three reports, and what any of them may find at a site."""

from typing import Literal, NamedTuple

Precedence = Literal["by role", "by chapter", "by subject"]
YEARS = (2028, 2029, 2030)
SUBJECTS = ("money", "people", "premises")


class Setting(NamedTuple):
    title: str
    noun: str
    """What a site is called, after its place."""
    counted: str
    """What the statistics office counts."""
    audited: str
    """What the register audits."""
    other: str
    """A measure that the report does not give."""
    statistics: str
    register: str
    publisher: str
    precedence: Precedence
    topics: tuple[str, ...]


SETTINGS = (
    Setting(
        "The State of the County Libraries",
        "Library",
        "visits",
        "volunteer hours",
        "computer bookings",
        "County Statistics Office",
        "Register of Voluntary Service",
        "Colophon Press",
        "by role",
        ("the mobile van", "the story corner", "the map chest", "the local history shelf"),
    ),
    Setting(
        "Island Ferry Piers Reviewed",
        "Pier",
        "boardings",
        "freight consignments",
        "ticket refunds",
        "Transport Data Bureau",
        "Harbour Audit Register",
        "Capstan Books",
        "by chapter",
        ("the old foghorn", "the waiting room mural", "the regatta", "the harbour cat"),
    ),
    Setting(
        "Public Swimming in the Region",
        "Baths",
        "admissions",
        "school lessons",
        "sauna sessions",
        "Regional Leisure Observatory",
        "Aquatic Standards Register",
        "Lido House",
        "by subject",
        ("the diving board", "the winter gala", "the tiled frieze", "the poolside cafe"),
    ),
)


class Topic(NamedTuple):
    """A finding is its sentence, ending in one of the wordings."""

    name: str
    subject: str
    sentence: str
    wordings: str

    def says(self, place: str, wording: str) -> str:
        """The finding, or nothing if it has no wording."""
        return f"{self.sentence.format(place)} {wording}." if wording else ""


TOPICS = (
    Topic(
        "the roof",
        "premises",
        "Surveyors described the roof at {} as",
        "sound for its age|in need of early repair|near the end of its life|weathertight but poorly insulated|"
        "fit for another decade|patched in several places|a cause for some concern",
    ),
    Topic(
        "staffing",
        "people",
        "Staffing at {} has been",
        "stable throughout the year|thin at weekends|stretched by long absences|adequate on most days|"
        "reliant on agency cover|slowly improving|below the agreed level",
    ),
    Topic(
        "the reserves",
        "money",
        "The financial reserves held for {} are",
        "modest but sufficient|almost exhausted|larger than policy requires|being rebuilt gradually|"
        "committed to other work|under review by the treasurer|lower than a year ago",
    ),
    Topic(
        "wheelchair access",
        "premises",
        "Wheelchair access at {} is",
        "good at every entrance|limited to the side door|hindered by a steep ramp|due to be upgraded|"
        "possible only with help|better than the signs suggest|short of the current standard",
    ),
    Topic(
        "complaints",
        "people",
        "Complaints received at {} were",
        "few and quickly settled|mostly about opening hours|answered too slowly|not always recorded|"
        "handled with courtesy|concentrated in the summer|rarely upheld on appeal",
    ),
    Topic(
        "energy costs",
        "money",
        "Energy costs at {} have",
        "risen faster than elsewhere|levelled off since the refit|fallen for a second year|proved hard to forecast|"
        "stayed within the budget|absorbed most of the savings|been met from a special grant",
    ),
    Topic(
        "fire precautions",
        "premises",
        "Fire precautions at {} were found to be",
        "fully in order|broadly satisfactory|poorly documented|overdue for testing|"
        "much improved since the last visit|uneven between floors|in line with the guidance",
    ),
    Topic(
        "the lease",
        "money",
        "The lease on the {} site is",
        "secure for the long term|about to be renegotiated|on unusually generous terms|the subject of a dispute|"
        "renewed from year to year|likely to cost more in future|shared with a neighbouring tenant",
    ),
)
OPENINGS = (
    "{} serves a compact town and the farms around it.",
    "The panel spent a full day at {} in the autumn.",
    "Few sites have changed as much in recent years as {}.",
    "{} is among the older sites in the network.",
    "Most people who use {} arrive on foot or by bus.",
    "Local support for {} has long been strong.",
)
CLOSINGS = (
    "The manager at {} has seen these findings.",
    "A further visit to {} is planned.",
    "The panel thanks the staff at {} for their help.",
    "Progress at {} will be reported next year.",
)
