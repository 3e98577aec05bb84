import subprocess
import sys
from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskwork.checks.values import (
    Address,
    AnyOf,
    Date,
    Duration,
    Email,
    Entry,
    Fuzzy,
    Holding,
    Money,
    Number,
    Percent,
    Phone,
    Quantity,
    Text,
    Time,
    Url,
    as_value,
)
from deskwork.checks.values.quantities import SPELLINGS
from deskwork.checks.values.urls import canonical

ABSTRACT = (
    "We show that small networks trained on 40 languages do not forget the rare ones when they are pruned, "
    "and we release the Marlow corpus so that others can repeat every experiment on ordinary hardware."
)
PAGE = "https://films.example/film/caf%C3%A9?id=7&tab=cast"

# For each value: cells that mean it, and cells that do not.
CELLS = [
    (
        Text("Café d'Été – Part 2"),
        ["\ufeffCAFE D’ETE - part\u00a02", "Cafe\u0301 d'E\u200bté: Part 2."],
        ["Café d'Été – Part 3", "Café d'Été", "Café d'Été – Part 2 or Jaws", ""],
    ),
    (Text("Salt & Søren", "S&S"), ["salt and soren", "s & s"], ["Salt"]),
    (Text("C++"), ["c++"], ["C", "C#"]),
    (Text("B+"), ["b+"], ["B-", "B"]),
    (Text("Zone 3.5"), ["zone 3.5"], ["Zone 35", "Zone 3 5", "Zone -3.5"]),
    (Text("мой"), ["МОЙ"], ["мои"]),
    (Text("1917"), [Entry("1,917", 1917)], [Entry("1918", 1918)]),
    (Fuzzy("The Silent Harbour"), ["Silent Harbour, The"], ["The Silent Arbour", "The Silent Harbour 2"]),
    (Fuzzy("Maria Lindqvist"), ["maria lindqvist"], ["Marie Lindqvist", "Maria Lindquist"]),
    (
        Fuzzy(ABSTRACT),
        [ABSTRACT.replace("ordinary", "ordnary").replace("every ", "")],
        [
            ABSTRACT.replace("40", "41"),
            ABSTRACT.replace("not ", ""),
            ABSTRACT.replace("Marlow", "Barlow"),
            ABSTRACT[:120],
        ],
    ),
    (
        Number(7006652),
        ["7,006,652.", "7 006 652", Entry("7.01E+06", 7006652)],
        ["17006652", "7006652 or 7", "-7006652"],
    ),
    (Number(0), ["0.", "$0.00", "-0", "zero"], ["", "0.1", "none"]),
    (
        Number(8.1, out_of=10),
        ["8,1", "8.1/10", "8.1 out of 10", Entry("8.10", 8.1)],
        ["8.1/100", "81", Entry("8.1", 8.14)],
    ),
    (Number(100, relative=0.05), ["105", "95"], ["105.1", "not 100", "< 100", "Over 100"]),
    (Number(5), ["Five"], ["forty-five", "five hundred", Entry("5 Jan 2024", moment=datetime(2024, 1, 5))]),
    (Percent(12), ["12%", "12 per cent", "12", "0.12", Entry("12.0%", 0.12)], ["0.12%", Entry("1200%", 12), "$12"]),
    (Percent(12), [Entry("0.120", 0.12), Entry("12", 12)], [Entry("0", 0.12), Entry("0.1", 0.12)]),
    (Percent(12, strict=True), ["12%", "12"], ["0.12"]),
    (Money(0), ["$0.00", "0", "Free"], ["€0", "$0.01", ""]),
    (
        Money(1250.5, "EUR"),
        ["1.250,50 €", "EUR 1250.5", "€1 250,50", "1250.50 euros", Entry("€1,251", 1250.5)],
        ["$1,250.50", "-€1,250.50", Entry("£1,250.50", 1250.5), Entry("1250.5", 1250.5, heading="Rent (USD)")],
    ),
    (Money(-5), ["-$5", "$-5", "−5 USD"], ["$5"]),
    (Money(1.2e6), ["$1.2 million", "US$1.2m", "$1,200k"], ["CA$1.2m", "CAD $1.2m", "$1.2"]),
    (
        Quantity(5, "km"),
        [
            "5km",
            "5,0 kilometres",
            "5000 m",
            "3.1 mi",
            "5",
            Entry("5000", 5000, heading="Length (m)"),
            Entry("5.0 km", 5),
        ],
        ["5 mi", "3 mi", "5 kg", "5 km/h", "5 furlongs", "5010 m", Entry("5", 5, heading="Distance in miles")],
    ),
    (Quantity(180, "°C"), ["356 °F", "180°C"], ["180 °F"]),
    (Quantity(1.5, "cups"), ["1 1/2 cups", "1½ cup"], ["1/2 cup"]),
    (Quantity(40, "mg"), [Entry("40", 40, heading="Sodium per 100 g")], [Entry("40", 40, heading="Sodium (g)")]),
    (Quantity(4000, "mAh", within=50), ["4,040 mAh"], ["4100 mAh", "4000 Wh"]),
    (
        Duration(142),
        [
            "142",
            "142 min",
            "142 mins.",
            "2 h 22",
            "2h22m",
            "2 hours and 22 minutes",
            "2:22",
            "02:22:00",
            "PT2H22M",
            "142 min (2 h 22)",
            "142′",
            Entry("02:22:00 AM", 142 / 1440),
            Entry("2.37", 2.37, heading="Hours"),
        ],
        ["124", "2.22", "142 s", "2 h", "22 min", "142 km", "142 or 124", Entry("142", 142, heading="Length (h)")],
    ),
    (Duration(65), ["1 h 5", "1h05"], ["1 h 5 stars"]),
    (Duration(330, "seconds"), ["5:30", "5:30 min", "5 min 30 s", "5.5 minutes"], ["5:30 h", "05:30:00"]),
    (
        Date(date(2024, 2, 1)),
        [
            "2024-02-01",
            "1 February 2024",
            "Thu, Feb. 1st, 2024",
            "the 1st of Feb 2024",
            "01-Feb-24",
            "1.2.2024",
            "2/1/24",
            "2024-02-01T09:00",
            Entry("1-Feb-24", moment=datetime(2024, 2, 1)),
        ],
        [
            "2024-01-02",
            "11 February 2024",
            "1 February 2023",
            "1 February",
            "February 2024",
            "31/02/2024",
            Entry("01/02/2024", moment=datetime(2024, 1, 2)),
        ],
    ),
    (Date(date(2024, 2, 1), year_optional=True), ["Feb 1", "1 Feb"], ["1 Feb 2023", "Feb 12"]),
    (
        Time(time(14, 30)),
        ["14:30", "2:30 p.m.", "14h30", "14.30", "2.30pm", "2:30", Entry("02:30 PM", 14.5 / 24)],
        ["2:30 am", "02:30", "14:31", "1430", "14:30–16:00"],
    ),
    (Time(time(0, 0)), ["midnight", "12 am", "24:00"], ["noon", "12 pm"]),
    (
        Url(PAGE),
        [
            "http://WWW.films.example:80/film/café/?tab=cast&id=7&utm_source=x#top",
            "films.example/film/café?id=7&tab=cast",
        ],
        [
            PAGE + "x",
            PAGE + "&page=2",
            "https://films.example/",
            PAGE.replace("film/", "Film/"),
            PAGE.replace(".example", ".example.test"),
            PAGE.replace(".example", ".example@other.test"),
            "https://find.example/?q=" + PAGE,
        ],
    ),
    (
        Phone("+44 20 7946 0958"),
        ["020 7946 0958", "+44 (0)20-7946-0958", "Tel. 0044 2079460958"],
        ["+44 20 7946 0959", "+33 20 7946 0958", "020 7946 09581"],
    ),
    (Phone("(415) 555-0134"), ["415.555.0134", "+1 415 555 0134"], ["555-0134"]),
    (
        Email("m.lind@firm.example"),
        ["<mailto:M.Lind@firm.example>."],
        ["am.lind@firm.example", "m.lind@firm.example.test"],
    ),
    (
        Address("12 Mill Street", "Norwich", "NR1 2AB"),
        ["12 Mill St.\nNORWICH NR12AB\nUK", "12, Mill Street, NR1 2AB Norwich"],
        ["112 Mill Street, Norwich NR1 2AB", "12 Mill Road, Norwich NR1 2AB", "12 Mill Street, Norwich"],
    ),
    (AnyOf(Text("Oslo"), Number(4)), ["oslo", "4"], ["Bergen", "5"]),
    (Holding(Text("gluten")), ["Has nuts and gluten."], ["glutenous"]),
    (as_value(True), ["Yes", "TRUE", "✓"], ["No"]),
    (as_value(timedelta(hours=1)), ["60 min"], ["61 min"]),
]


@pytest.mark.parametrize(("value", "right", "wrong"), CELLS, ids=lambda each: type(each).__name__)
def test_cells(value, right, wrong):
    assert [entry for entry in right if not value.means(entry)] == []
    assert [entry for entry in wrong if value.means(entry)] == []


@pytest.mark.parametrize(
    ("value", "prose", "found"),
    [
        (Text("Mara Lind"), "Ask “Mára\u00a0Lind’s” office.", "Mára\u00a0Lind"),
        (Text("Mara Lind"), "Tamara Lind, Mara Linde, Mara Lind-Berg and Anne-Mara Lind", None),
        (Text("Oslo"), "an Oslo-based firm", "Oslo"),
        (Text("東京"), "私は東京に行く", "東京"),
        (
            Fuzzy(ABSTRACT),
            f"Abstract. {ABSTRACT.replace('small', 'very small')} Next.",
            ABSTRACT.replace("small", "very small")[:-1],
        ),
        (Fuzzy(ABSTRACT), f"Abstract. {ABSTRACT.replace('40', '14')} Next.", None),
        (Number(7006652), "Not 17006652 or 7006652.5", None),
        (Money(6, "EUR"), "5 € 6 €", "6 €"),
        (Money(6, "EUR"), "5 € 6 days", None),
        (Money(6), "6 people paid $60", None),
        (Money(6), "from $5-$6.", "$6"),
        (Money(6, "GBP"), "$5 £6", "£6"),
        (Quantity(5, "km"), "5 friends ran a 5-km loop", "5-km"),
        (Duration(142), "In 1999, a 142-minute film", "142-minute"),
        (Duration(22), "It runs 2 h 22 min.", None),
        (Duration(142), "142 people", None),
        (Date(date(2024, 3, 25)), "Due 25/03/2024.", "25/03/2024"),
        (Time(time(14, 0)), "Open 2–4 pm", "2"),
        (Time(time(14, 30)), "It costs 14.30 now", None),
        (Url("https://a.example/x_(y)"), "(see https://a.example/x_(y)).", "https://a.example/x_(y)"),
        (Phone("020 7946 0958"), "Call 020 7946 0958\n12 Mill Street", "020 7946 0958"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_prose(value, prose, found):
    mention = value.found_in(prose)
    assert (mention and prose[mention.start : mention.end]) == found


@pytest.mark.parametrize(
    ("values", "text", "note"),
    [
        ([Number(1234), Number(1.234)], "1.234", "1.234 or 1234"),
        ([Date(date(2024, 2, 1)), Date(date(2024, 1, 2))], "01/02/2024", "1 February 2024 or 2 January 2024"),
        ([Time(time(2, 30)), Time(time(14, 30))], "2:30", "02:30 or 14:30"),
    ],
)
def test_ambiguous_text_is_right_in_either_reading_and_says_so(values, text, note):
    assert [value.means(text).note for value in values] == [f"“{text}” is ambiguous: {note}"] * 2


@given(
    st.dates(date(1950, 1, 1), date(2049, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%B %d, %Y", "%d %b %Y"]),
)
def test_a_date_is_itself_and_not_the_next(day, style):
    assert Date(day).means(day.strftime(style))
    assert not Date(day + timedelta(1)).means(day.strftime(style))


@given(
    st.lists(st.sampled_from([*"0129.,:/-$€%½[]@ \nhmſİ", "May", "km", "pm", "http://", "a.example", "e999"])).map(
        "".join
    )
    | st.text()
)
def test_no_text_breaks_a_value(text):
    for value, _, _ in CELLS:
        for mention in (value.means(text), value.found_in(text)):
            assert mention is None or 0 <= mention.start <= mention.end <= len(text)


def test_an_encoded_slash_is_no_slash():
    assert canonical("https://a.example/x%2Fy") != canonical("https://a.example/x/y")


def test_pint_loads_only_for_a_conversion():
    script = (
        "import sys; from deskwork.checks.values import Quantity\n"
        "for text in ('5 kilometres', '5 kg', '5000 m'): Quantity(5, 'km').means(text); print('pint' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "False", "True"]


@pytest.mark.parametrize("kind", ["m", "g", "l", "m²", "km/h", "kJ", "W", "°C", "GB", "Hz"])
def test_pint_knows_every_unit(kind):
    units = [spelling for spelling, known in SPELLINGS.items() if known[0] == SPELLINGS[kind.lower()][0]]
    assert all(list(Quantity(1, kind).mentions(f"2 {unit}")) for unit in units)


def test_a_fuzzy_mention_leaves_out_the_words_before_an_exact_copy():
    abstract = "Practitioners assume that nesting success falls wherever hedges are cut back hard in spring."
    prose = f"On nesting success\n{abstract}"
    [mention] = Fuzzy(abstract, 0.3).mentions(prose)
    assert prose[mention.start : mention.end] == abstract.rstrip(".")


@pytest.mark.parametrize(
    ("entry", "right"),
    [
        (Entry("5", 5), True),
        (Entry("5 kilometres"), True),
        (Entry("3.1 mi (5 km)"), True),
        (Entry("4 mi (5 km)"), False),
        (Entry("3.1 mi"), False),
        (Entry("5000 m", 5000), False),
        (Entry("3.1", 3.1, heading="Distance (miles)"), False),
    ],
)
def test_a_prescribed_unit_must_be_given(entry, right):
    assert bool(Quantity(5, "km", strict=True).means(entry)) == right
