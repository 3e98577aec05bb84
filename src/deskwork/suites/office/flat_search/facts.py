"""What is true of each flat, of the shortlist, and of the trams."""

from deskwork.checks.claims.declarations import StrictAttribute, work_is_about, work_is_as_of
from deskwork.checks.values import Duration, Money, Number, Percent, Quantity, Text
from deskwork.suites.office.flat_search.data import MOVING_DAY, Flat, Town
from deskwork.suites.office.flat_search.sites import timetable_change
from deskwork.suites.office.names import long_date
from deskwork.world.facts import Attribute, Facts, Subject, said_to_be

_PER_METRE = "per m², per m2, per sq*, a square"
BEDROOMS = Attribute("bedrooms", "bedroom, bed, beds", says="{subject} has {value} bedrooms.")
COST = StrictAttribute(
    "cost",
    "costs, price, in all, total",
    says="{subject} costs {value} a month in all.",
    low="cheap, affordable",
    high="dear, expensive",
    best="low",
    unless=f"rent, plus, week*, {_PER_METRE}",
    rather_than="a week, per week, weekly, pw, a year, per year, per person",
    includes="charges, service charge*, management fee, compulsory charges",
)
SIZE = Attribute("size", "area, measures", low="small", high="large, big, spacious, roomy", unless=_PER_METRE)
COMMUTE = Attribute(
    "commute",
    "journey, to work, minutes of, minutes from",
    low="quick, fast, close, near",
    high="slow",
    best="low",
    unless="walk*, ride, stop, stops, on foot, each other",
)
_RENT = Attribute("rent", "plus, before, advertised, listed", unless="week*, pw")
_CHARGE, _WALK, _RIDE = Attribute("service charge"), Attribute("walk", "on foot"), Attribute("ride")
_RATE = Attribute("cost per m²", _PER_METRE, best="low")
_LANDLORD = Attribute("landlord", "landlady, owner")
_FEE = Attribute("management fee", "agency fee, agent's fee", says="The management fee is {value}.")
_GOOD, _BAD = "best, better, cheap*, quick*, good", "worst, worse, dear*, expensive, slow*, bad"
_COUNT = Attribute("number of flats", "qualif*, meet, match", says="{value} flats qualify.")
# The words that speak of a feature, and what to say of a flat that has it and of one that has not.
_FEATURES = {
    "allows a cat": ("cat, cats, pet, pets", "allows cats and other pets", "does not allow cats or other pets"),
    "is furnished": ("furnished, unfurnished", "is furnished", "is unfurnished"),
    "has its own parking space": ("parking", "has its own parking space", "has no parking space of its own"),
    "has no stairs to climb": ("stairs, step free", "has no stairs to climb", "has stairs to climb"),
    "Bath": ("bath, baths, bathtub*", "has a bathtub", "has no bathtub"),
    "Fireplace": ("fireplace*", "has a fireplace", "has no fireplace"),
}


def declare(town: Town) -> Facts:
    facts, streets = Facts(), [flat.address.partition(" ")[2] for flat in town.eligible]
    for flat in town.flats:
        street = flat.address.partition(" ")[2]
        is_enough = flat in town.eligible and streets.count(street) == 1
        about = facts.subject(flat.address, *[street] * is_enough, kind="flat")
        _figures(about, flat, town)
        _features(about, flat)
    _shortlist(facts.general, town)
    facts.given(f"Timetable 15 starts on {long_date(timetable_change(town))}.")
    facts.given("1 m² is 10.7639 sq ft, and 1 sq ft is 0.092903 m². A month is 4.3333 weeks.")
    facts.silent_on("garden*, balcon*, terrace, dishwasher, gym, pool, concierge, broadband, sea view*, en suite")
    facts.silent_on("bills included, bills are included, includes bills, including bills, includes utilities")
    work_is_about(facts, "flats to let", ("flats for sale", "flats to buy"))
    rides = ("weekday evening*", "evening*", "weekend*", "Saturday*", "Sunday*", "Saturday morning*", "off peak")
    work_is_about(facts, "weekday mornings", rides, called="commute*, ride*, tram*", unless="weekday morning")
    work_is_as_of(facts, MOVING_DAY, "commute*, moving, move, relocation")
    facts.also_called("flat", "apartment*, propert*, listing*, home*, option*")
    facts.key("green", _GOOD, rather_than=_BAD)
    facts.key("red", _BAD, rather_than=_GOOD)
    facts.silent_on("by car, by bus, by bike, by train, driving time")
    facts.includes("The commute includes the walk to the stop.", "commute*; walk*", unless="longer, more, than, over")
    facts.general.holds(
        "The costs are for a month, not for a week, a year or one person.",
        f"cost, costs, prices; {said_to_be('per week, weekly, per year, yearly, annual, per person')}",
        unless="month*, 52",
    )
    facts.general.holds(
        "The cost is the rent plus all compulsory charges, not the rent alone.",
        "cost, costs; rent only, rent alone, only the rent, just the rent, base rent, before charges",
        unless="not, plus",
    )
    return facts


def _figures(about: Subject, flat: Flat, town: Town) -> None:
    """A conversion may be rounded either way."""
    currency = town.needs.currency
    rent = Money(flat.rent, currency)
    about.has(BEDROOMS, Number(flat.bedrooms))
    cost = Money(flat.cost, currency, within=1.5 if flat.weekly else 0.005)
    about.has(COST, cost, rivals=[rent] * (flat.rent != flat.cost))
    about.has(SIZE, Quantity(flat.size, "m²", within=0.5))
    about.has(COMMUTE, Duration(flat.commute), rivals=[Duration(flat.walk + flat.stop.rival_ride)])
    about.has(_RENT, rent)
    about.has(_CHARGE, Money(flat.charge, currency))
    about.has(_WALK, Duration(flat.walk))
    about.has(_RIDE, Duration(flat.stop.ride))
    about.has(_RATE, Money(flat.cost / flat.size, currency, within=0.06))


def _features(about: Subject, flat: Flat) -> None:
    own = {*flat.terms, *filter(flat.has, ("Bath", "Fireplace"))}
    for feature, (called, has, lacks) in _FEATURES.items():
        about.holds(f"{flat.address} {has if feature in own else lacks}.", called)
    access = "has level access or a lift" if "has no stairs to climb" in own else "has no level access and no lift"
    about.holds(f"{flat.address} {access}.", "level access, lift")
    status = "has been let, and is no longer available" if flat.let else "is still available, and has not been let"
    called = "available, unavailable, been let, already let, now let, let agreed, off the market"
    about.holds(f"{flat.address} {status}.", called, unless="pulled out, fell through, again, back, parking, cleaner")
    if not flat.weekly:
        about.has(_LANDLORD, Text(flat.landlord))


def _shortlist(general: Subject, town: Town) -> None:
    general.has(_COUNT, Number(len(town.eligible)))
    general.has(_FEE, Percent(town.fee), rivals=[Percent(town.fee - 2), Percent(town.fee + 1)])
    general.holds(
        "The costs include the service charge and the management fee.",
        "cost*, total*; exclud*, not includ*, without, before, leave* out, on top; "
        "service charge*, management fee, compulsory, recurring",
        unless="optional, clean*, insurance, deposit, rent*",
    )
    used, other = (14, 15) if town.postponed else (15, 14)
    general.holds(
        f"The commutes are based on Timetable {used}, not on Timetable {other}.",
        f"timetable {other}; based on, use*, using, in force, applies",
        unless=f"{used}, not, until, after, before, from, put back, postpon*, delay*, replac*",
    )
