"""What the slides and the sites say. A text with `|` in it is several ways to say one thing."""

from deskwork.suites.common.paperwork import Series
from deskwork.suites.office.names import listed

MONTHS = listed("January, February, March, April, May, June")
SERVICE_STARTS = listed(
    "Lark, Otter, Wren, Hazel, Maple, Finch, Heron, Robin, Cedar, Poppy, Amber, Coral, Birch, Swift, Clover, Badger, "
    "Willow, Linden, Aspen, Merlin, Osprey, Teal, Sorrel, Bramble, Juniper, Plover, Marten, Rowan, Alder, Comet"
)
SERVICE_ENDS = listed("pass, link, line, card, point, desk, call, club, plus, track, watch, guide, share, saver, mate")
HEADINGS = "the year so far|what has changed|progress and plans|news in brief|where we stand|lessons learned"
USES = (
    "{service} now has {number} regular users|Sign-ups for {service} reached {number} in the spring|"
    "We answered {number} questions about {service}|About {number} {customers} have tried {service}"
)
QUOTES = (
    "One letter said “we would be lost without {service}”|A survey reply called it “dear old {service}”|"
    "The local paper wrote “{service} is a small triumph”"
)
PLAIN_POINTS = (
    "The front office was repainted in {days} days|Waiting times fell for the third year running|"
    "Complaints are answered within {days} days|The new rota has settled down well|Energy use is lower than last year"
)
LEAD_INS = "Next steps|Still to do|Plans for the winter|Priorities from here"
SUB_POINTS = listed(
    "Train the weekend team, Replace the entrance signs, Review the cleaning contract, Survey the neighbours, "
    "Extend the evening hours, Mend the boundary fence, Recruit two apprentices, Clear the old store, "
    "Test the backup generator, Renew the fire certificate, Resurface the yard, Refresh the noticeboards"
)
PROCESSES = {
    "how a complaint is handled": listed("Receive, Look into, Reply, Review"),
    "how supplies are ordered": listed("Request, Approve, Order, Check in"),
    "how new staff start": listed("Welcome, Shadow, Practise, Sign off"),
    "how a fault is mended": listed("Report, Assess, Mend, Close"),
    "how the rota is made": listed("Forecast, Draft, Consult, Publish"),
}
ASIDES = listed(
    "Pause here and invite questions, Thank the caretakers by name, Mention the flood only if asked, "
    "Keep this one under a minute, Tell the story of the lost umbrella, Point out that volunteers helped, "
    "Expect a question about parking, Say that a fuller report will follow, Ask who has been there lately, "
    "Credit the night shift for the idea, Remind them of the open day, Admit that the start was bumpy"
)
OLD_NOTES = "Hand round the printed map.|The manager sends apologies.|There is a photograph in the foyer."

RUN_BY = (
    "It was placed in the {division} division when the divisions were drawn up.|When the present divisions were "
    "formed, it went to {division}, although {other} had hoped to have it.|It shares a van with a neighbour in "
    "{other}, but was itself assigned to {division} at the outset.|{division} is the division to which it was "
    "first allotted; its post comes by way of {other}."
)
STAFF = (
    "It has {staff} staff, up from {former} a year ago.|There were once {former} on the payroll here, and there are "
    "now {staff}.|Its staff number {staff}, not counting {few} volunteers.|The rota was written for {former} people, "
    "but the staff today come to {staff}.|With {few} volunteers to help them, its {staff} staff are kept busy."
)
SHARED = (
    "It is run jointly with the town council.|A local charity is our partner in running it.|Its management is "
    "shared with the district council, under a partnership that is still in force."
)
NOT_SHARED = (
    "It was run jointly with the town council until that arrangement ended, some years ago.|We run it on our own.|"
    "A partnership with a local charity was talked of, but nothing came of it.|The town council owns the car park, "
    "and has no part in running the place."
)
STANDINGS = {
    "final": "These figures are final.|The checks are complete, so this release is final.|What was provisional "
    "in the working papers has been confirmed, and the table below is final.",
    "provisional": "These figures are provisional.|The checks have not been finished, so this release is "
    "provisional.|It should not be taken as final: the table below is a provisional one.",
    "withdrawn": "This release was issued as final, but has since been withdrawn.|A counter turned out to be "
    "faulty, and we have withdrawn these figures.|The table below is kept for the record only, having been withdrawn.",
}
RENAMINGS = Series(
    "Bulletin",
    "BB",
    "Bulletins",
    "{subject} becomes {value} on {day}.|From {day}, the service known as {subject} is to be called {value}.|"
    "{value} is the name that replaces {subject}, with effect from {day}.|We say goodbye to the name {subject} on "
    "{day}, when {value} takes its place.",
    "The new name in {earlier} is somebody's trade mark, so it will be {value} instead, from the same day.|"
    "For the new name under {earlier}, read {value}; the date stands.|The renaming covered by {earlier} goes ahead "
    "as timed, but the name finally chosen is {value}.",
    "The renaming covered by {earlier} now takes effect on {day}.|The launch to which {earlier} relates has been "
    "rearranged for {day}.|For the day from which the new name under {earlier} is used, read {day}.",
    "The renaming covered by {earlier} has been dropped, and the original name stays.|The change to which {earlier} "
    "relates is now confined to printed leaflets; slides keep the original name.",
)
