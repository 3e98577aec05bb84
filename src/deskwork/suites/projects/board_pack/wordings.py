"""What the register and the returns say. A text with `|` in it is several ways to say one thing."""

from deskwork.suites.common.paperwork import Series
from deskwork.suites.office.names import listed

DIVISIONS = listed("Northern, Southern, Eastern, Western, Central, Coastal, Highland, Lowland, Island, Border")

LEDGER = (
    "Its books are kept under ledger {code}; {other}, which it had at first, was later given to someone else.|"
    "Older papers show it as ledger {other}, but since last year's renumbering it has reported as {code}.|"
    "It files under {code}, which is easily confused with {other}.|Post for ledger {other} still turns up here, "
    "although its own ledger is {code}.|For the finance portal it is ledger {code}, and no longer {other}."
)
STAYS = (
    "It has been part of the group for many years.|A sale was discussed last winter, but the buyer withdrew, and it "
    "is still ours.|The group bought it long ago, and means to keep it.|Its car park was sold on {before}; the rest "
    "remains in the group.|Contracts for its sale were signed on {before}, and it left the group on {after}.|"
    "It was ours until {after}, when it passed to new owners."
)
LEFT = (
    "It left the group on {before}, although we go on keeping its books until {after}.|Its sale was completed on "
    "{before}.|A farewell party is planned for {after}, the place having passed to new owners on {before}."
)
JOINED = (
    "It became part of the group on {before}, and its signs are to be changed on {after}.|Our purchase of it was "
    "completed on {before}."
)
JOINED_LATE = (
    "Terms were agreed on {before}, and it became part of the group on {after}.|We began to keep its books on "
    "{before}, ahead of a purchase that was completed on {after}."
)
OUTSIDE = (
    "It is independent, and merely pays us to keep its books.|Despite its name, it has never belonged to the group.|"
    "It is owned by a local family, who buy our bookkeeping service."
)
PLACED = (
    "It was first placed in the {division} division.|{division} is the division to which it was allotted at the "
    "outset.|When its entry was made, it was put under {division}."
)
MANAGED = (
    "{manager} is its manager, having taken over from {other}.|{other} ran it for years, and handed over to "
    "{manager} in the spring.|Its manager is {manager}, whose deputy is {other}.|{other} looks after the buildings, "
    "and answers to the manager, {manager}."
)
INTEREST = (
    "{director} has declared an interest, as its landlord.|A brother of {director} is its main supplier, and that "
    "interest has been declared.|The board has noted a declared interest on the part of {director}, who holds a "
    "loan secured on it."
)
NO_INTEREST = (
    "{director} once declared an interest in it, which has since lapsed.|{director} opened its new wing, and has no "
    "interest to declare.|No interest in it has been declared."
)
SERVES = (
    "{name} has been a director for many years.|{name} was re-elected in the spring.|{name} joined the board on "
    "{before}.|{name} has given notice, and will stand down on {after}."
)
DOES_NOT_SERVE = "{name} stood down on {before}.|{name} has been elected, and takes up the seat on {after}."

REPORTED = (
    "The quarter's {measure} came to {amount}, against {other} a year ago.|We had forecast {other}, and in the event "
    "{measure} was {amount}.|A first estimate of {other} was given by telephone; the {measure} that we now report is "
    "{amount}.|{amount} is our {measure} for the three months, and we expect about {other} in the next three."
)
STANDINGS = {
    "accepted": "Group Finance has accepted this return.|After one query, which was answered, the return was accepted.|"
    "The reviewer at first meant to reject it, but in the end it has been accepted.",
    "rejected": "Group Finance has rejected this return.|It was accepted in error, and now stands rejected.|"
    "The reviewer could not agree it to the bank statements, and turned it down.",
    "waiting": "This return has yet to be reviewed.|Nobody has so far accepted or rejected it.|It is in the queue for "
    "review, and we hope that it will be accepted.",
}
DEALINGS = (
    "Of the reported figure, {amount} arose from dealings with {party}.|Business done with {party} accounts for "
    "{amount} of what is reported.|The reported figure takes in {amount} on our account with {party}."
)
ONE_OFF = (
    "The reported figure includes a one-off item of {amount}, to do with the storm.|{amount} of what is reported "
    "concerns the centenary, and is a one-off.|A legal settlement of {amount}, which will not recur, is counted in "
    "the reported figure."
)
NO_ONE_OFF = (
    "A one-off item of {amount} has been kept out of the reported figure.|The reported figure includes {amount} "
    "under a contract that recurs every quarter.|We expect a one-off item of {amount} next quarter."
)
DISPUTED = (
    "An invoice for {amount} is in dispute, and is not in the reported figure: how much of it to count is for the "
    "Finance Director to say.|We have left out a contested bill of {amount}, and await the Finance Director's ruling "
    "on what part of it belongs in the quarter."
)
RESTATEMENTS = Series(
    "Restatement",
    "RS",
    "Restatements",
    "The third quarter's figure for ledger {subject} is to be {value}.|Some invoices were posted to the wrong month, "
    "so what ledger {subject} reports for the third quarter must be {value}.|A review of ledger {subject} shows that "
    "its third-quarter figure needs to be {value}.",
    "This replaces {earlier}: the figure in the return is to be {value} instead.|The sums behind {earlier} were "
    "wrong. Set that adjustment aside, and let the return's own figure be {value}.|In place of the adjustment under "
    "{earlier}, and not on top of it, the return's figure must be {value}.",
    "",
    "The matter covered by {earlier} was a false alarm, and the return needs no adjustment at all.|{earlier} is "
    "withdrawn, together with anything that it replaced.",
)
