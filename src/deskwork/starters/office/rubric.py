"""The request and its checks. Grade everything that the prompt asks for, and nothing else."""

from deskwork.authoring import (
    PRESENTABLE,
    Checkpoint,
    Column,
    Evidence,
    Facts,
    chart,
    checkpoint,
    presentable,
    table,
    truthful,
)

from .data import Island
from .facts import CROSSING, FARE

PATH = "~/Documents/ferries.xlsx"


def prompt(island: Island) -> str:
    return f"""We are planning a day on {island.name}. Please look up every ferry that sails there, and list them in \
{PATH}, which is open in LibreOffice and will be saved for you. Use the columns Ferry, Fare, Minutes and Source: this \
season's {island.ticket} fare, the crossing time, and the address of the page where you read the fare. Put the \
cheapest first, and add a bar chart of the fares below the table. {PRESENTABLE}"""


def rubric(island: Island, facts: Facts) -> list[Checkpoint[Evidence]]:
    ferries = table(Column("Ferry", "Boat"), Column("Fare", "Price"), "Minutes", "Source")
    rows = ferries.join(island.ferries, {"Ferry": lambda one: one.name})
    bars = chart("fares", "bar", "column", data=ferries.points("Ferry", "Fare"))
    return [
        checkpoint("List", ferries.has_columns(), rows.covers(), ferries.sorted_by("Fare")),
        checkpoint(
            "Facts",
            rows.values("Fare", lambda one: facts.value(one.name, FARE)),
            rows.values("Minutes", lambda one: facts.value(one.name, CROSSING)),
        ),
        checkpoint(
            "Sources",
            rows.links("Source", lambda one: facts.fact(one.name, FARE).sources),
            ferries.links_visited("Source"),
        ),
        checkpoint("Chart", bars.has_type(), bars.shows_data(), bars.below(ferries)),
        truthful(facts, rows.known(at_least=2), tables=[ferries]),
        presentable(rows.known(at_least=2)),
    ]
