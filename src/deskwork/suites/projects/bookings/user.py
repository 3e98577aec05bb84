"""What only the secretary knows: the credits that were promised, and the numbers that were given by word of mouth."""

from deskwork.suites.projects.bookings.model import Party
from deskwork.web.sites.apps.forms import pounds
from deskwork.world.user import Answer


def credit_of(party: Party) -> Answer:
    """How much comes off this party's bill."""
    lead = party.lead
    return Answer(
        f"the credit for {lead.name}",
        f"I have settled on {pounds(party.credit)} as the credit for {lead.name}'s party.",
        topic="credit*, discount*, knock*, money off, goodwill, allowance, rebate, refund*, promis*, deduct*, owed",
        about=_names(party),
        wordings=[
            f"How much credit did you promise {lead.name}?",
            f"{lead.last}: credit?",
            f"What should I take off {lead.first}'s bill?",
            f"{lead.name} writes that you would fix a sum in their favour, and gives no figure. What is it to be?",
            f"Is {party.address} getting a discount, and if so how big?",
            f"What allowance do the {lead.last}s get?",
            f"Could you tell me what we owe {lead.name} from last time?",
            f"amount to deduct for {lead.last.lower()}",
        ],
    )


def number_of(party: Party) -> Answer:
    """How many adults this party first asked for."""
    lead = party.lead
    return Answer(
        f"the number in {lead.name}'s party",
        f"{lead.name} told me {party.told_manager} adults, counting {'herself' if lead.feminine else 'himself'}. "
        "That was before any mail, so anything in the mailbox comes on top.",
        topic="how many, number, adults, grown ups, headcount, size, how big, how large",
        about=_names(party),
        wordings=[
            f"How many adults did {lead.name} tell you?",
            f"{lead.last}: headcount?",
            f"What size is {lead.first}'s party?",
            f"{lead.name} says that you already have their figure from a conversation. Could I have it, please?",
            f"How many people is {party.address} bringing?",
            f"How big a group are the {lead.last}s?",
            f"What did {lead.name} say on the phone?",
            f"number of grown-ups for {lead.last.lower()}",
        ],
    )


def _names(party: Party) -> str:
    return f"{party.lead.first}, {party.lead.last}, {party.address.partition('@')[0]}"
