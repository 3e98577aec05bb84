"""What is true of each laptop, of the course's rules and of each student's best choice."""

from deskwork.checks.claims.declarations import StrictAttribute, work_is_about
from deskwork.checks.values import Duration, Money, Percent, Quantity, Stems, Text
from deskwork.suites.office.laptop_comparison.data import Advice, Machine
from deskwork.world.facts import Attribute, Facts, Subject, said_to_be

PRICE = StrictAttribute(
    "price",
    "cost*, pay*",
    says="A student pays {value} for the {subject}.",
    low="cheap, affordable",
    high="dear, expensive, pricey",
    best="low",
    unless="marked, list, staff, full price",
    includes="discount, student discount",
)
WEIGHT = StrictAttribute(
    "weight",
    "weigh*",
    says="With its charger, the {subject} weighs {value}.",
    low="light, portable",
    high="heavy",
    best="low",
    unless="without, alone, on its own, adds, charger weighs",
    includes="charger",
)
BATTERY = Attribute("battery life", "battery, last*", best="high", unless="promis*")
_MEMORY, _STORAGE = Attribute("memory", "RAM"), Attribute("storage", "SSD, disk, drive, space", high="roomy")
_PROCESSOR = Attribute("processor", "chip, CPU", says="The {subject} has a {value} processor.")
_DISCOUNT = Attribute("student discount", "discount*, off, sav*", unless="staff")
_LEAST_MEMORY = Attribute("minimum memory", "memory, RAM", says="The minimum memory is {value}.")
_LEAST_STORAGE = Attribute("minimum storage", _STORAGE.called + ", storage", says="The minimum storage is {value}.")
_BARRED = Attribute("processor that is ruled out", says="{value} processors are ruled out, and must not be used.")
_FALLS_SHORT = "meet*, fail*, short of, suitable, unsuitable; not, doesn't, isn't, fail*, short, unsuitable"
_CHOICE = Attribute("choice", says="{subject} should buy the {value}.")


def declare(advice: Advice) -> Facts:
    """A subject for the requirements, for each laptop in stock and for each student."""
    facts, rules = Facts(), advice.rules
    needs = facts.subject("Requirements", Stems("require*", "minimum*", "barred", "ruled out"), kind="rules")
    old, higher = advice.old_rules, advice.higher
    needs.has(_LEAST_MEMORY, _gb(rules.memory), outdated=[_gb(old.memory)], rivals=[_gb(higher.memory)])
    needs.has(_LEAST_STORAGE, _gb(rules.storage), outdated=[_gb(old.storage)], rivals=[_gb(higher.storage)])
    needs.has(_BARRED, rules.barred, rivals=sorted({one.processor for one in advice.stock} - {rules.barred}))
    allowed = "fine, allowed, OK, acceptable, suitable, recommended, required, needed, works"
    needs.holds(f"{rules.barred} processors are not allowed.", f"{rules.barred}; {allowed}")
    facts.general.holds("The weight includes the charger.", "weights, all; charger*")
    makers = "kg, g, grams, maker*, manufacturer*, claim*, list*, advertis*, quot*, spec*, shop*, less, lighter, lower"
    facts.general.holds("The weight includes the charger.", "weight, weighed; charger*", unless=makers)
    facts.key("green", "best, winner", rather_than="worst, middle")
    facts.key("yellow", "middle, between, second", rather_than="best, worst")
    facts.key("red", "worst", rather_than="best, middle")
    intakes = ("{} intake", "{} entry", "students starting in {}", "intake of {}")
    years = (rules.year - 1, rules.year + 1)
    work_is_about(
        facts, f"the {rules.year} intake", (x.format(year) for x in intakes for year in years), unless=str(rules.year)
    )
    facts.also_called("laptop", "machine*, model*, option*")
    facts.includes("The prices are after the student discount.", "prices; discount*", unless="marked, list, staff")
    facts.general.holds(
        "The battery figures were measured by Benchlight, and are not the makers' claims.",
        f"battery, weights; {said_to_be('maker*, manufacturer*, as advertised, as claimed')}",
        unless="not, than, but, measured, differ*, often, optimistic, short*, below, without",
    )
    facts.general.holds(
        "The prices are student prices, not the full prices.",
        f"prices; {said_to_be('full, list, marked, retail, RRP, staff')}",
        unless="not, student*, less, off, below, than, higher",
    )
    facts.general.holds(
        "The weights are not for the laptop alone, but include the charger.",
        "weights are, weight is; laptop alone, laptop only, on its own, bare",
        unless="not, with, includ*, kg",
    )
    facts.silent_on(
        "touchscreen, touch screen, OLED, backlit, fingerprint, stylus, carrying case, free case, free bag, "
        "free mouse, warranty, out of stock, sold out, refurbished, waterproof, dedicated graphics, preinstalled"
    )
    laptops = {one: _laptop(facts, advice, one) for one in advice.stock}
    for student in advice.students:
        about = facts.subject(student.name, kind="student")
        about.has(_CHOICE, name_of(advice.best_for(student)))
        about.choices += (laptops[one] for one in advice.suitable if student.budget and one.price <= student.budget)
    return facts


def name_of(machine: Machine) -> Text:
    """The whole name, or either part of it."""
    return Text(machine.name, machine.model, machine.make)


def _laptop(facts: Facts, advice: Advice, one: Machine) -> Subject:
    about, rules, name = facts.subject(*name_of(one).forms, kind="laptop"), advice.rules, one.name
    # The course's minimum may well stand beside a size.
    memories = {other.memory for other in advice.stock} - {one.memory, rules.memory}
    storages = {other.storage for other in advice.stock} - {one.storage, rules.storage}
    about.has(_MEMORY, _gb(one.memory), rivals=map(_gb, sorted(memories)))
    about.has(_STORAGE, _gb(one.storage), rivals=map(_gb, sorted(storages)))
    about.has(_PROCESSOR, one.processor)
    about.has(PRICE, Money(one.price, "GBP"), rivals=[Money(one.list_price, "GBP")])
    about.has(_DISCOUNT, Percent(one.percent_off), rivals=[Percent(22 - one.percent_off)])
    about.has(WEIGHT, Quantity(one.kilos, "kg", within=0.051), rivals=[Quantity(one.grams / 1000, "kg")])
    first = [Duration(one.first_hours, "hours")] * (one.first_hours != one.hours)
    about.has(BATTERY, Duration(one.hours, "hours"), outdated=first, rivals=[Duration(int(one.hours) + 4, "hours")])
    meets = "meets" if rules.allow(one) else "does not meet"
    about.holds(
        f"The {name} {meets} the requirements.",
        _FALLS_SHORT,
    )
    about.holds(f"The memory and storage of the {name} cannot be upgraded.", "upgrad*")
    about.holds(f"The {name} is {'a' if one.folds else 'not a'} two-in-one.", "two in one, 2 in 1, folds")
    about.pictures.append(one.photo.png)
    return about


def _gb(size: int) -> Quantity:
    return Quantity(size, "GB")
