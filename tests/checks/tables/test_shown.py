"""What is graded is what is shown: a cell's sign, scale, unit and rounding, under LibreOffice's own formats."""

import random
from datetime import date, time, timedelta
from io import BytesIO

import openpyxl
import pytest
from support.grids import book, cell, passes, result

from deskwork.checks.tables import Column, labelled, table
from deskwork.checks.tables.seen import grids
from deskwork.checks.values import Date, Duration, Entry, Money, Number, Percent, Quantity, Text, Time
from deskwork.tasks.evidence import Evidence

ACCOUNTING = '_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)'
DAY = date(2026, 4, 3)
FORMATS = [  # The expected value, what is stored, the formats that show it, and those that do not.
    (Money(-460), -460, [ACCOUNTING, "$0;[Red]$0", "0;(0)", "0;0-", "▲0;▼0", '0;0" DR"', "$0.00"], ["0;0", "$0;$0"]),
    (Money(460), 460, [ACCOUNTING, '0" USD"', "[Red]0"], ["£0", '"-"0', "(0.00)", '0" km"', '$0"k"', '"n/a"', "0%"]),
    (Money(0), 0, [ACCOUNTING, '0;-0;"Free"', "0.00"], ['0;-0;"TBC"']),
    (Money(4.55), 4.55, ["0.00", "$0.000"], ["0", "$0.0", "0,"]),
    (Money(1234.56), 1234.56, ["$#,##0", '$0.00,"k"'], ["0,", '0,"k"', "0.00,"]),
    (Money(12_340_000), 12_340_000, ['$0.0,,"m"', '0.0,," M"', '0.0,," million"'], ["0.0,,", '0.0,,"k"', '0.0,,"bn"']),
    (Money(5312), 5312, ['$0.000,"k"'], ['$#,##0"k"']),
    (Money(45.6), "=3*15.2", ["$0"], ["0E+0"]),
    (Quantity(-14, "°C"), -14, ['0" °C"', "0", "0°C"], ['0" °C";0" °C"', '0" °C";[Red]0" °C"', '0" °F"']),
    (Quantity(5, "km"), 5, ['0.0" km"', "0"], ['0" mi"', '0" kg"', "$0"]),
    (
        Number(7.4, out_of=10),
        7.4,
        ["0.00", '0.0"/10"', '0.0" ★"'],
        ["0", '0.0" or 8"', '"8.1"', '"over "0.0', '"1"0.0'],
    ),
    (Number(7.63, within=0.05), 7.63, ["0.0", "General"], ["0"]),
    (Number(1 / 3), "=1/3", ["0.00", "0%", "# ?/?"], ["0"]),
    (Number(-7.125), -7.125, ['0.000" E";0.000" W"'], ['0.000" E";0.000" E"']),
    (Number(2019), 2019, ["0", "#,##0"], ["0.00E+00", "yyyy"]),
    (Text("1917"), 1917, ["#,##0.00"], ['"Ash"']),
    (Percent(19.2, within=0.5), 0.192, ["0%", "0.0%", "0.00"], ["0", "0.0", '0.00"%"', "$0.00"]),
    (Percent(0.3, within=0.5), 0.003, ["0%"], []),
    (Percent(12), 12, ['0"%"', "0"], ["0%"]),
    (Duration(75.15), timedelta(minutes=75.15), ["h:mm:ss", "h:mm", "[mm]:ss"], ["mm:ss", "h"]),
    (Duration(26, "hours"), timedelta(hours=26), ["[h]:mm"], ["hh:mm"]),
    (Duration(5.43, within=0.05), timedelta(minutes=5.43), ["mm:ss", 'm:ss" /km"'], ["hh:mm"]),
    (Time(time(14, 30)), time(14, 30), ["hh:mm", "h:mm AM/PM", "hh:mm:ss"], ["mm:ss", "h AM/PM"]),
    (
        Date(DAY),
        DAY,
        ["dd/mm/yyyy", "mm/dd/yy", "yy-mm-dd", "yyyymmdd", "dddd, d mmmm yyyy", "yyyy-mmm-dd", "[$-40C]d mmmm yyyy"],
        ["mmm yyyy", "mmm-yy", "mm/yyyy", "yyyy", "dddd", "yyyy-dd-mm", "d mmm", "0", "hh:mm", '"1 "mmm yyyy'],
    ),
    (Date(DAY, year_optional=True), DAY, ["d mmm", "m/d", "dd.mm.", "mmm-dd", "ddd d", "d/m hh:mm"], ["mmm yy", "d"]),
]


def test_number_formats(reader):
    workbook, file = openpyxl.Workbook(), BytesIO()
    for row, (_, stored, fair, unfair) in enumerate(FORMATS, 1):
        for column, code in enumerate(fair + unfair, 1):
            workbook.active.cell(row, column, stored).number_format = code
    workbook.save(file)
    [grid] = grids(Evidence(artifact=reader.read(file.getvalue(), "formats.xlsx").artifact))
    misjudged = [
        (str(value), code, grid.at(row, column).text)
        for row, (value, _, fair, unfair) in enumerate(FORMATS, 1)
        for column, code in enumerate(fair + unfair, 1)
        if grid.at(row, column).holds(value).passed != (code in fair)
    ]
    assert misjudged == []


def test_rounding_to_three_digits_is_fair_and_a_lost_sign_never_is():
    chance = random.Random(5)
    for _ in range(200):
        number = -chance.uniform(1, 10) * 10 ** chance.randrange(-2, 6)
        text = f"{number:,.{max(0, 3 - int(f'{number:e}'[-3:]))}f}"
        assert Number(number).means(Entry(text, number)), (text, number)
        assert not Number(number).means(Entry(text[1:], number)), (text, number)


def test_red_is_no_minus_where_gains_are_red_too():
    check = table("Name", "Gain").derived("Gain", lambda row: {"A": -5, "B": 7}[row.text("Name")])
    for colour, right in (("000000", True), ("FF0000", False)):
        rows = [["Name", "Gain"], ["A", cell(-5, "5", color="FF0000")], ["B", cell(7, color=colour)]]
        assert passes(check, book(rows)) == right


@pytest.mark.parametrize(
    ("unit", "value", "right", "wrong"),
    [
        (
            "km",
            Number(8),
            [("", 8), ("(km)", 8), ("in kilometres", 8), ("(m)", 8000), ("(miles)", 4.97), ("(10 mile race)", "8 km")],
            [("(miles)", 8), ("in miles", 8), ("miles", 8), ("[m]", 8), ("(kg)", 8), ("", "8 mi"), ("(mi)", "8 km")],
        ),
        (
            "min/km",
            Duration(5.5),
            [("(min/km)", 5.5), ("(minutes per kilometre)", 5.5), ("per km", "5:30"), ("(mm:ss)", "5:30 /km")],
            [("(min/mile)", 5.5), ("per mile", 5.5), ("(km/h)", 5.5), ("(s/km)", 5.5), ("", "5:30 min/mi")],
        ),
        (
            "USD million",
            Number(1250),
            [
                ("", 1250),
                ("($m)", 1250),
                ("(m)", 1250),
                ("(US$ bn)", 1.25),
                ("", "$1.25bn"),
                ("", cell(1250, "$1,250M")),
            ],
            [("(billions)", 1250), ("(£m)", 1250), ("($000)", 1250), ("", "€1,250"), ("", cell(1250, "1,250.0 bn"))],
        ),
        (
            "EUR/m²",
            Number(18),
            [("(€/m²)", 18), ("(€ per month)", 18), ("(m²)", 18), ("", "18 €/sqm")],
            [("(€/ft²)", 18), ("per sq ft", 18), ("($)", 18), ("", "£18")],
        ),
        ("mg", Number(90), [("(K)", 90), ("(day)", 90), ("mg (from grams)", 90)], [("(g/day)", 90)]),
        ("minutes", Number(90), [("(h:mm)", 90), ("(mn)", 90), ("(hours)", 1.5)], [("(hours)", 90)]),
        ("%", Number(12), [("(%)", 12), ("", "12%")], [("($)", 12)]),
        ("°C", Number(-3), [("(°C)", -3), ("(°)", "-3°")], [("(°F)", -3), ("(F)", -3)]),
        ("count", Number(3), [("", 3), ("(est.)", 3), ("each day", "3 beds")], [("", cell(3, "£3.00")), ("(kg)", 3)]),
        ("", Number(12), [("($m)", 12), ("(thousands)", 0.012)], [("(£)", "$12")]),
        (
            "",
            Money(1250),
            [
                ("($)", 1250),
                ("(kg)", 1250),
                ("($'000)", 1.25),
                ("in thousands", cell(1250, "1.25")),
                ("($k)", "$1.25k"),
            ],
            [("(£)", "$1,250"), ("(thousands)", 1250), ("(x 1,000)", 1250), ("(%)", 1250)],
        ),
        (
            "",
            Quantity(900, "m"),
            [("(km)", "900 m"), ("(ft)", "900 m (2,953 ft)"), ("(m, approx.)", 900), ("(Sat)", 900)],
            [("(ft)", "900 m"), ("(kg)", 900), ("(minutes)", 900)],
        ),
        ("", Quantity(2, "lb"), [("(pounds)", 2), ("(lbs)", "2 pounds")], [("(£)", 2)]),
        ("", Quantity(30, "km/h"), [("(km/h)", 30), ("(kilometres per hour)", 30), ("(km/hr)", 30)], [("(mph)", 30)]),
        ("", Quantity(5, "min/km"), [("(min/km)", 5)], [("(min/mile)", 5)]),
        ("", Duration(142), [("(min)", "2 h 22"), ("(m)", 142), ("(h:mm)", "2:22")], [("(km)", 142)]),
        ("", Percent(12), [("(%)", 12), ("(%)", cell(0.12, "12%")), ("", 0.12)], [("(%)", 0.12), ("(kg)", 12)]),
    ],
    ids=lambda each: "" if isinstance(each, list) else str(each),
)
def test_units_in_headers_and_labels(unit, value, right, wrong):
    column = Column("Figure", unit=unit)
    in_table, in_label = table("Name", column).derived("Figure", lambda _: value), labelled(column, value)
    for remark, figure in right + wrong:
        header, wanted = f"Figure {remark}", (remark, figure) in right
        assert passes(in_table, book([["Name", header], ["Ash", figure]])) == wanted, (header, figure)
        assert passes(in_label, book([[header, figure]])) == wanted, (header, figure)


def test_a_name_declares_its_unit():
    check = table("Name", "Sales ($m)").derived("Sales ($m)", lambda _: Money(12.5))
    assert passes(check, book([["Name", "Sales ($m)"], ["Ash", 12.5]]))


def test_a_total_is_in_the_unit_of_its_rows():
    costs = table("Name", Column("Cost", unit="EUR"))
    checks = [costs.total("Cost"), costs.summary("Average", lambda _: 15, of="Cost")]

    def verdicts(header, rows, total, label):
        figures = [[name, cell(n, f"{rows}{n}")] for name, n in (("Ash", 10), ("Elm", 20))]
        sheet = book([["Name", header], *figures, ["Total", cell(30, f"{total}30")]], also={"E1": label, "F1": 15})
        return [passes(check, sheet) for check in checks]

    assert verdicts("Cost", "€", "€", "Average (€)") == [True, True]
    assert verdicts("Cost", "€", "£", "Average (£)") == [False, False]
    assert verdicts("Cost", "", "€", "Average (thousands)") == [True, False]
    assert verdicts("Cost (£)", "", "", "Average") == [True, True]  # The rows have paid for that.


def test_a_key_that_is_misshown_costs_one_check():
    rows = table("Day", "Km").join([DAY], {"Day": lambda day: day})
    log = book([["Day", "Km"], [cell(DAY.isoformat(), "Apr 2026", temporal="date", serial=46115), 5]])
    assert passes(rows.values("Km", lambda _: 5), log)
    assert result(rows.only(), log).reason == "A2: expected 3 April 2026, found it shown as “Apr 2026”"
