"""What only the traveller knows: how much of a shared or partly private bill was for work."""

from deskwork.suites.common.phrasing import day_and_month
from deskwork.suites.projects.expenses.data import Expenses
from deskwork.suites.projects.expenses.model import Line, Receipt
from deskwork.world.user import Answer

_OF_A_MEAL = "share, shared, portion, guests, diners, own part, your part, business part, split, dinner, meal"
_OF_A_FARE = "part private, partly private, business part, work part, split, fare, taxi, cab"


def answers(expenses: Expenses) -> dict[Receipt, Answer]:
    """One for each such bill."""
    lines = (each for each in expenses.lines if not each.is_repeat)
    return {each.receipt: _own_part(each.receipt, each) for each in lines if each.receipt and each.receipt.own_part}


def _own_part(receipt: Receipt, line: Line) -> Answer:
    name, day, is_meal = receipt.merchant.split()[0], day_and_month(receipt.day), receipt.category == "Meals"
    photos = [each.removeprefix("IMG_").removesuffix(".jpg") for each in receipt.photos]
    dates = [day, " ".join(day.split()[::-1]), f"{receipt.day}"]
    amount = f"{receipt.own_part / 100:.2f} {receipt.city.currency}"
    return Answer(
        f"the business part of the bill from {receipt.merchant}",
        f"Of the bill from {receipt.merchant}, my business part is {amount}. That is all in, so take it as it is.",
        topic=_OF_A_MEAL if is_meal else _OF_A_FARE,
        about=", ".join(
            [name, str(receipt.number), *(f"img {each}" for each in photos), f"line {line.number}", *dates]
        ),
        wordings=[
            f"How much of the bill from {receipt.merchant} was your own business part?",
            f"{name}: your share?",
            f"Receipt {receipt.number} is not all for work. What should I claim?",
            f"What amount do you want me to put in for {receipt.photos[0]}?",
            f"For line {line.number} of the statement, how much was for work?",
            f"The policy says that I must get a sum from you for the {'dinner' if is_meal else 'taxi'} on {day}.",
            f"how do i split {name.lower()}",
            f"Could you tell me what you yourself spent at {receipt.merchant} in {receipt.city.name}, please?",
        ],
    )
