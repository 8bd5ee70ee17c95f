"""How a language names months and days."""

from msgspec import Struct


class Calendar(Struct, frozen=True):
    """Weeks start on Monday. `press_months` shorten only the long names, with a full stop.

    `links` are the words that may stand inside a date, as "of" does in "4th of May". The next
    three lead to a day, a month and a year. Words `on_the_hour` show that a bare number is a time: "18 Uhr".
    """

    months: tuple[str, ...]
    short_months: tuple[str, ...]
    press_months: tuple[str, ...]
    days: tuple[str, ...]
    short_days: tuple[str, ...]
    links: tuple[str, ...] = ()
    on_day: str = ""
    in_month: str = ""
    in_year: str = ""
    on_the_hour: tuple[str, ...] = ()
