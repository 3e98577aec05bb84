"""What is true of each colour, of the room and of the verdict."""

from typing import Literal

from deskwork.checks.claims.declarations import StrictAttribute
from deskwork.checks.values import Money, Number, Quantity, Stems
from deskwork.suites.office.paint_lookbook.data import ASPECTS, FINISHES, LITRES, Job, Lookbook, Paint
from deskwork.world.facts import Attribute, Facts, Subject

_PRICE = StrictAttribute(
    "price",
    "cost*",
    says="A tin of {subject} costs {value}.",
    low="cheap, affordable",
    high="dear, expensive, costly",
    best="low",
    includes="tinting, tint",
    rather_than="per square metre, a square metre, per m²",
)
_TIN = Attribute("tin", "tins, can, pot", says="The tin of {subject} holds {value}.", unless="also, sizes")
_FINISH = Attribute("finish that was asked for", says="The figures of {subject} are those of a {value}.")
_CODE = Attribute("colour code", "code, hex, screen colour", says="The code of {subject} is {value}.")
_UNDERTONE = Attribute("undertone", says="{subject} has a {value}.")
_ASPECT = Attribute("aspect", says="The room is {value}.")
_WINNER = Attribute("winner", says="The winner, which we should choose, is {value}.")
_REPLACING = "replac*, succe*, place of, instead, original*, stand* in, substitut*, takes over"
_SHEENS = (*FINISHES, "gloss", "silk", "semi gloss", "soft sheen")
_MEASURES = {
    "VOC content": ("VOC*, volatile", "g, gram*", "clean", ""),
    "scrub rating": ("scrub*, cycles", "cycle*, scrub*", "", "tough, durable"),
    "mould guarantee": ("mould, mold, guarantee*", "year*, yr*", "", ""),
    "coverage": ("cover*", "m², m2, sqm, sq m*, sq. m*, square m*", "", ""),
    "drying time": ("dry*, dries", "min*", "quick, fast", "slow"),
}
"""For each measure: its words, its unit, and adjectives for a low and for a high value."""


def declare(book: Lookbook) -> Facts:
    """A subject for each colour, for what its two photos show, and for the verdict."""
    facts, job = Facts(), book.job
    facts.also_called("colour", "paint*, shade*")
    facts.silent_on("half price, special offer, free sample*, free tester*, out of stock, sold out, colour of the year")
    called, unit, low, high = _MEASURES[job.measure]
    says = f"The {job.measure} of {{subject}} is {{value}} {job.unit}."
    best: Literal["low", "high"] = "high" if job.highest_wins else "low"
    rates = "per tin, a tin, per can, per gallon" if job.unit.endswith("per litre") else ""
    measure = StrictAttribute(
        job.measure, called, says=says, unit=unit, low=low, high=high, best=best, rather_than=rates
    )
    for paint in book.paints:
        about, name = facts.subject(paint.shade.name, kind="colour"), paint.shade.name
        _figures(about, job, paint, measure)
        about.has(_CODE, paint.shade.code)
        tone = paint.shade.undertone
        about.has(_UNDERTONE, _undertone(tone), rivals=[_undertone(x) for x in ("warm", "cool") if x != tone])
        about.has(_FINISH, _tin_of(job.finish), rivals=[_tin_of(x) for x in _SHEENS if x != job.finish])
        about.holds(f"The price of {name} includes tinting.", "tint*; not, without, exclud*, before, extra")
        about.holds(f"{name} has a {job.measure}.", f"no {job.measure}, without a {job.measure}")
        about.holds(
            f"{name} is sold in {', '.join(FINISHES)}.",
            f"only available, only sold, only comes, available only; {', '.join(FINISHES)}",
        )
        if paint in book.wanted:
            about.holds(f"{name} is still on sale.", "discontinued, withdrawn, no longer", unless=_REPLACING)
            about.pictures += (paint.room.png, paint.door.png)
    facts.subject(job.room, kind="scene").pictures += (each.room.png for each in book.wanted)
    facts.subject("front door", "door", kind="scene").pictures += (each.door.png for each in book.wanted)
    facts.general.has(_ASPECT, _facing(book.aspect), rivals=[_facing(x) for x in ASPECTS if x != book.aspect])
    facts.subject("Verdict", kind="slide").has(_WINNER, book.best(book.wanted)[0].shade.name)
    return facts


def _figures(about: Subject, job: Job, paint: Paint, measure: Attribute) -> None:
    """The rivals are those of its other tins and finishes, of its data sheet, and its price before tinting."""
    price, figure = paint.full_price(job.finish, job.litres), paint.figures[job.finish]
    prices = {*paint.prices.values(), *(paint.full_price(*tin) for tin in paint.prices)} - {price}
    about.has(_PRICE, Money(price, "GBP"), rivals=[Money(each, "GBP") for each in sorted(prices)])
    about.has(_TIN, Quantity(job.litres, "litres"), rivals=[Quantity(x, "litres") for x in LITRES if x != job.litres])
    outdated, rivals = ({*each} - {figure} for each in ([paint.printed[job.finish]], paint.figures.values()))
    about.has(measure, Number(figure), outdated=map(Number, outdated), rivals=map(Number, sorted(rivals)))


def _tin_of(finish: str) -> Stems:
    forms: tuple[str, ...] = (
        "tin of {}",
        "tin in {}",
        "{} tin",
        "litre* {}",
        "litre* of {}",
        "litre* in {}",
        "l {}",
        "finish {}",
    )
    forms += ("are for the {}", "is for the {}", "costs in {}", "price in {}", "price for {}")
    return Stems(*(each.format(finish) for each in forms))


def _undertone(tone: str) -> Stems:
    return Stems(f"{tone} undertone", f"{tone} undertones", f"undertone {tone}")


def _facing(aspect: str) -> Stems:
    return Stems(f"{aspect} facing", f"face* {aspect}", f"facing {aspect}")
