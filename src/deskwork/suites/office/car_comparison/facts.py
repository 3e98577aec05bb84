"""What is true of each car, and the figures that one might take for it."""

from datetime import date

from deskwork.checks.claims.declarations import StrictAttribute, work_is_about
from deskwork.checks.values import Date, Duration, Money, Quantity, Value
from deskwork.suites.office.car_comparison.data import TRIMS, Comparison, Measure, Model
from deskwork.world.facts import Attribute, Facts, Subject, said_to_be

_PRICE = StrictAttribute(
    "price",
    "cost*, on the road",
    says="The {subject} costs {value}.",
    low="cheap, affordable",
    high="dear, expensive, costly",
    best="low",
    unless="delivery, offer, off, discount, service plan",
    rather_than="a month, per month, a year, per year, deposit",
    includes="delivery, delivery charge, registration, on the road costs",
)
_CHANGED = Attribute(
    "date of change",
    "unchanged since, the same since",
    unless="price*, cost*, model, design, figure*",
    says="The shortlist changed on {value}.",
)
_ADJECTIVES = {
    "boot space": ("", "roomy, spacious"),
    "fuel economy": ("thirsty", "economical, frugal, efficient, fuel efficient"),
    "cabin noise": ("quiet", "loud, noisy"),
    "acceleration": ("quick, fast", "slow"),
    "turning circle": ("tight", "wide"),
}


def _attribute(measure: Measure) -> Attribute:
    low, high = _ADJECTIVES.get(measure.name, ("", ""))
    rises = measure.scale[-1] > measure.scale[0]
    unless = (
        "least fuel, less fuel, uses, burns, drinks" if measure.unit == "mpg" else ""
    )  # Its scale runs the other way.
    called = ", ".join(measure.words)
    return Attribute(measure.name, called, low=low, high=high, best="high" if rises else "low", unless=unless)


def declare(cars: Comparison) -> Facts:
    facts, wanted = Facts(), cars.subject
    measured = [_attribute(measure) for measure in wanted.measures]
    for car in cars.models:
        about = facts.subject(car.name, car.model, car.make, kind="car")
        about.has(_PRICE, Money(car.price, "GBP"), rivals=[Money(each, "GBP") for each in _other_prices(car)])
        for named, result in zip(measured, car.results, strict=True):
            true, *others = (_figure(result.measure, each) for each in dict.fromkeys(result.figures))
            about.has(named, true, rivals=others)
        if car in cars.shortlist:
            about.holds(f"The {car.name} is on the shortlist.", "shortlist*")
            if car is cars.shortlist[-1]:
                since = "shortlist*; January, from the start, all year, all along"
                about.holds(f"The {car.name} has only been on the shortlist since March.", since, unless="not, replac*")
            _declare_wins(about, _wins(car, cars))
            fitted = f"The {car.name} has {wanted.equipment}."
            about.holds(fitted, wanted.equipment.removeprefix("a "), unless=f"version*, trim*, {', '.join(TRIMS)}")
    work_is_about(facts, f"shortlist for {cars.year}", _shortlists(cars.year), unless=str(cars.year))
    facts.also_called("car", "model*, vehicle*, estate*, hatchback*, off roader*, saloon*, contender*")
    facts.includes(
        "The prices include delivery.",
        "price, prices, is extra, on top; delivery",
        unless="list*, advertised, headline",
    )
    facts.general.holds(
        "A service plan costs extra. It is not free, and is not included in the price.",
        "service plan*; free, includ*, standard, comes with, thrown in, complimentary",
        unless="not, no, isn't, without, exclud*, extra, option*, offer*, available, more, on top, 349, if, "
        "paint*, delivery",
    )
    facts.general.holds(
        "All paint is free, including metallic paint. It does not cost extra.",
        "paint, paints; extra, cost*, charge*, on top",
        unless="service plan*, delivery",
    )
    facts.general.holds(
        "None of the figures is the maker's official figure or claim.",
        f"{said_to_be('maker*, manufacturer*, brochure*, official')}; figure*, claim*",
        unless="not, than, but, measured, differ*, often, optimistic",
    )
    facts.silent_on(
        "heated seats, leather, panoramic, sunroof, sat nav, CarPlay, cruise control, parking sensors, "
        "reversing camera, four wheel drive, all wheel drive, 4x4, hybrid, diesel, fully electric, NCAP, "
        "warranty, free servicing"
    )
    facts.general.has(_CHANGED, Date(date(cars.year, 5, 6)))
    facts.general.has(_CHANGED, Date(date(cars.year, 3, 17)))  # The change of 6 May only undid that of April.
    return facts


def _shortlists(year: int) -> list[str]:
    return [form.format(each) for each in (year - 1, year + 1) for form in ("shortlist for {}", "{} shortlist")]


def _declare_wins(about: Subject, wins: int) -> None:
    counts = ("no", "one", "two", "three", "four")
    about.holds(
        f"The {about.name} wins exactly {wins} of the 4 categories." if wins else f"The {about.name} wins no category.",
        f"win*, won, best in, tops, takes, leads; categor*, measure*; all, every, {', '.join(counts)}",
        unless=f"each, other*, another, {counts[wins]}" + ", all four, every" * (wins == 4),
    )


def _wins(car: Model, cars: Comparison) -> int:
    """In how many of the four categories it does best."""

    def scores(one: Model) -> list[float]:
        return [-one.price, *(each.measure.scale.index(each.figures[0]) for each in one.results)]

    best = [max(each) for each in zip(*map(scores, cars.shortlist), strict=True)]
    return sum(own == top for own, top in zip(scores(car), best, strict=True))


def _figure(measure: Measure, amount: float) -> Value:
    return Duration(amount, "seconds") if measure.unit == "seconds" else Quantity(amount, measure.unit)


def _other_prices(car: Model) -> set[int]:
    """Of each version, with or without delivery and the offer."""
    sums = {price + extra - off for price in car.list_prices for extra in (0, car.delivery) for off in (0, car.offer)}
    return sums - {car.price}
