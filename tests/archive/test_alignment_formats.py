"""Each case is an archive that writes one field in one manner, and what new values must then look like."""

from datetime import date, timedelta

import pytest
from aligned import Aligned, name

WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
ORDINALS = ["", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
PRESS = ["", "Jan.", "Feb.", "March", "April", "May", "June", "July", "Aug.", "Sept.", "Oct.", "Nov.", "Dec."]
MONATE = "- Januar Februar März April Mai Juni Juli August September Oktober November Dezember".split()  # noqa: SIM905
MOIS = "- janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split()  # noqa: SIM905
MESES = "- enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre".split()  # noqa: SIM905
STATES = {"VA": "Virginia", "OR": "Oregon", "IN": "Indiana", "NM": "New Mexico", "TX": "Texas"}
PORTS = {"LHR": "London", "CDG": "Paris", "ORD": "Chicago", "YYZ": "Toronto"}


def whole(low, high):
    return lambda rng: rng.randint(low, high)


def real(low, high, places):
    return lambda rng: round(rng.uniform(low, high), places)


def one_of(values):
    return lambda rng: rng.choice(list(values))


def day(rng):
    return date(2019, 1, 1) + timedelta(rng.randrange(1500))


def clock(rng):
    return f"{rng.randrange(24):02}:{rng.choice([0, 0, 15, 30]):02}"


def press_time(value):
    hour, minute = map(int, value.split(":"))
    return f"{(hour - 1) % 12 + 1}{f':{minute}' * bool(minute)} {'ap'[hour // 12]}.m."


def nth(n):
    return f"{n}{'th' if n // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def swapped(text, group="."):
    return text.translate({ord(","): group, ord("."): ","})


def scaled(n):
    return f"${n / 1e9:.1f} billion" if n >= 1e9 else f"${n / 1e6:.1f} million"


MILLIONS = whole(2_000_000, 900_000_000)

CASES = {
    "grouped": (whole(100, 99_999), "{:,}".format, {1234567: "1,234,567", "4500": "4,500", 12: "12"}),
    "ungrouped": (whole(1000, 9999), str, {2024: "2024"}),
    "rounded": (real(1, 90, 4), "{:.1f}".format, {3.25: "3.3", 7: "7.0", 0.004: "0.004"}),
    "rounded whole": (real(10, 900, 2), "{:.0f}".format, {41.7: "42"}),
    "never rounded": (real(1, 90, 1), "{:.1f}".format, {3.257: "3.257", 7: "7.0"}),
    "to hundreds": (whole(2000, 90_000), lambda n: f"about {round(n, -2):,}", {12_345: "about 12,300"}),
    "money": (real(1, 3000, 2), "£{:,.2f}".format, {1999.5: "£1,999.50", "n/a": None}),
    "money, always with pence": (lambda rng: rng.randint(2, 90) / 2, "£{:.2f}".format, {7: "£7.00"}),
    "money, bare when whole": (
        lambda rng: rng.randint(2, 90) / 2,
        lambda n: f"£{n:.2f}".removesuffix(".00"),
        {7: "£7", 7.5: "£7.50"},
    ),
    "currency code": (whole(1000, 90_000), "USD {:,}".format, {1500: "USD 1,500"}),
    "marked dollars": (whole(1000, 90_000), "A${:,}".format, {1500: "A$1,500"}),
    "cents": (lambda rng: rng.randint(2, 99) / 100, lambda n: f"{n * 100:.0f} cents", {0.07: "7 cents"}),
    "given in cents": (whole(150, 9999), lambda n: f"${n / 100:.2f}", {1250: "$12.50"}),
    "millions": (
        MILLIONS,
        scaled,
        {
            52_340_000: "$52.3 million",
            2_460_000_000: "$2.5 billion",
            999_960_000: "$1.0 billion",
            840_000: "$840,000",
        },
    ),
    "mixed scales": (
        lambda rng: int(10 ** rng.uniform(6.1, 10.5)),
        scaled,
        {52_340_000: "$52.3 million", 2_460_000_000: "$2.5 billion"},
    ),
    "short scale": (MILLIONS, lambda n: f"£{n / 1e6:.1f}m", {3_100_000_000: "£3.1bn", 4_440_000: "£4.4m"}),
    "given in millions": (real(2, 900, 1), "${:.1f} million".format, {52.3: "$52.3 million"}),
    "millions and billions": (real(200, 3000, 1), lambda n: scaled(n * 1e6), {2460: "$2.5 billion"}),
    "given in thousands": (
        whole(2000, 900_000),
        lambda n: f"${n / 1e3:.1f} million",
        {52_340: "$52.3 million"},
    ),
    "share": (real(0.01, 0.99, 3), "{:.1%}".format, {0.256: "25.6%", 1: "100.0%"}),
    "whole share": (real(0.05, 0.99, 4), lambda n: f"{n * 100:.0f} percent", {0.256: "26 percent"}),
    "signed": (real(-9, 9, 1), "{:+.1f}".format, {2.5: "+2.5", -3: "-3.0"}),
    "below zero": (whole(-20, 20), "{}°C".format, {-7: "-7°C", 31: "31°C"}),
    "true minus": (whole(-20, 20), lambda n: str(n).replace("-", "−"), {-7: "−7"}),
    "sign in words": (
        real(-9, 9, 1),
        lambda n: f"{'down' if n < 0 else 'up'} {abs(n)}%",
        {2.5: "up 2.5%", -3.1: "down 3.1%", 0: None},
    ),
    "label": (whole(2010, 2030), "FY{}".format, {2040: "FY2040"}),
    "glued unit": (whole(2, 900), "{}kg".format, {14: "14kg"}),
    "small in words": (
        whole(1, 25),
        lambda n: WORDS[n] if n < 10 else str(n),
        {3: "three", 10: "10", 140: "140"},
    ),
    "ordinal": (whole(1, 60), nth, {1: "1st", 12: "12th", 103: "103rd", 2.5: None}),
    "ordinal words": (whole(1, 25), lambda n: ORDINALS[n] if n < 10 else nth(n), {2: "second", 31: "31st"}),
    "padded": (whole(1, 400), "{:03}".format, {7: "007", 1234: "1234"}),
    "given padded": (lambda rng: f"{rng.randrange(20_000):05}", str, {"00123": "00123", "0042": "0042"}),
    "month first": (
        day,
        lambda d: f"{d:%B} {d.day}, {d.year}",
        {"2031-03-04": "March 4, 2031", "2031-03": "March 2031"},
    ),
    "day first": (day, lambda d: f"{d:%A}, {d.day} {d:%B %Y}", {"2031-03-04": "Tuesday, 4 March 2031"}),
    "press date": (
        day,
        lambda d: f"{PRESS[d.month]} {d.day}",
        {"2031-09-04": "Sept. 4", "2031-03-04": "March 4"},
    ),
    "ordinal day": (day, lambda d: f"the {nth(d.day)} of {d:%B}", {"2031-03-22": "the 22nd of March"}),
    "slashes": (day, "{:%d/%m/%Y}".format, {"2031-03-04": "04/03/2031"}),
    "American slashes": (day, lambda d: f"{d.month}/{d.day}/{d:%y}", {"2031-03-04": "3/4/31"}),
    "month": (day, "{:%b %Y}".format, {"2031-03-04": "Mar 2031"}),
    "year": (day, "{:%Y}".format, {"2031-03-04": "2031"}),
    "weekday": (day, "{:%A}".format, {"2031-03-04": "Tuesday"}),
    "press time": (clock, press_time, {"19:45": "7:45 p.m.", "09:00": "9 a.m."}),
    "date and time": (
        lambda rng: f"{day(rng)}T{clock(rng)}",
        lambda v: f"{int(v[8:10])} {date.fromisoformat(v[:10]):%B} at {v[11:]}",
        {"2031-03-04T19:45": "4 March at 19:45"},
    ),
    "lower case": (
        one_of(["Oak", "Pine", "Walnut", "Red Cedar"]),
        str.lower,
        {"Silver Birch": "silver birch"},
    ),
    "title case": (lambda rng: f"{name(rng)} lane".lower(), str.title, {"mill row": "Mill Row"}),
    "from capitals": (lambda rng: f"{name(rng)} lane".upper(), str.title, {"MILL ROW": "Mill Row"}),
    "upper case": (name, str.upper, {"Leith": "LEITH"}),
    "underscores": (
        one_of(["in_stock", "on_order", "sold_out"]),
        lambda v: v.replace("_", " "),
        {"on_hold": "on hold"},
    ),
    "codes": (
        one_of(STATES),
        STATES.get,
        {"NM": "New Mexico", "in": "Indiana", "Texas": "Texas", "WY": None},
    ),
    "opaque codes": (one_of(PORTS), PORTS.get, {"ORD": "Chicago", "JFK": None}),
}
ABROAD = {
    "de grouped": (real(100, 90_000, 2), lambda n: swapped(f"{n:,.2f} €"), {1234.5: "1.234,50 €"}),
    "de millions": (
        MILLIONS,
        lambda n: swapped(f"{n / 1e6:.1f}") + " Mio. Euro",
        {2_460_000_000: "2,5 Mrd. Euro"},
    ),
    "de date": (day, lambda d: f"{d.day}. {MONATE[d.month]} {d.year}", {"2031-03-04": "4. März 2031"}),
    "de short date": (day, "{:%d.%m.%Y}".format, {"2031-03-04": "04.03.2031"}),
    "de time": (clock, lambda v: v.replace(":", ".").removeprefix("0") + " Uhr", {"09:45": "9.45 Uhr"}),
    "de rank": (whole(1, 18), "{}. Platz".format, {3: "3. Platz"}),
    "fr grouped": (real(1000, 90_000, 1), lambda n: swapped(f"{n:,.1f}", " "), {1234.5: "1 234,5"}),
    "fr time": (clock, lambda v: v.replace(":", "h"), {"19:05": "19h05"}),
    "fr date": (day, lambda d: f"{d.day} {MOIS[d.month]} {d.year}", {"2031-08-04": "4 août 2031"}),
    "es date": (
        day,
        lambda d: f"{d.day} de {MESES[d.month]} de {d.year}",
        {"2031-08-04": "4 de agosto de 2031"},
    ),
    "de with English marks": (real(1, 900, 2), "{:.2f}".format, {12.5: "12.50"}),
    "en with German marks": (real(100, 90_000, 2), lambda n: swapped(f"{n:,.2f}"), {1234.5: "1.234,50"}),
    "xx": (real(1, 900, 3), "{:.1f}".format, {12.55: "12.6"}),
}


@pytest.mark.parametrize("case", [*CASES, *ABROAD])
def test_a_new_value_is_printed_as_the_archive_prints_the_others(case):
    draw, show, expected = (CASES | ABROAD)[case]

    def writer(rng):
        who, value = name(rng), draw(rng)
        return {"who": who, "x": value}, f"{who} got {show(value)} today."

    archive = Aligned(writer, case[:2] if case in ABROAD else "en")
    printed = {value: archive.write({"who": "Zed", "x": value}) for value in expected}
    assert printed == {value: text and f"Zed got {text} today." for value, text in expected.items()}
