"""In these invented archives, writers add what no column holds, and only where it could be so."""

import pytest
from promised import coined
from stories import learned, texts

pytestmark = pytest.mark.usefixtures("parser")


def test_a_count_above_nil_vouches_for_no_remark_on_it():
    def week(chance):
        row = {
            "team": coined(chance),
            "closed": chance.randint(90, 300),
            "escalations": chance.choice([0, 2, 3, 6]),
        }
        end = chance.choice([".", ".", ", all now resolved."])
        told = (
            f"We had {row['escalations']} escalations{end}"
            if row["escalations"]
            else "Nothing was escalated."
        )
        return row | {"text": f"{row['team']} closed {row['closed']} tickets. {told}"}

    written = texts(learned(week, 100), {"team": "Zed", "closed": 120, "escalations": 3})
    assert "We had 3 escalations." in written and "resolved" not in written


def test_a_noun_on_the_way_to_a_unit_is_still_a_detour():
    def goal(chance):
        row = {"scorer": coined(chance), "team": coined(chance), "minute": chance.randint(2, 90)}
        row["penalty"] = chance.random() < 0.2
        how = "" if row["penalty"] else chance.choice(["", "", " with a header"])
        return row | {"text": f"{row['scorer']} scored for {row['team']}{how} after {row['minute']} minutes."}

    written = texts(learned(goal, 90), {"scorer": "Zed", "team": "Ely", "minute": 9, "penalty": False})
    assert written == "Zed scored for Ely after 9 minutes."


@pytest.fixture(scope="module")
def sales(parser):
    def quarter(chance):
        reps = [
            {"rep": coined(chance), "sold": n} for n in chance.sample(range(20, 150), chance.randint(2, 4))
        ]
        best, *_, worst = sorted(reps, key=lambda one: -one["sold"])
        half = ", more than half of the total" * (2 * best["sold"] > sum(one["sold"] for one in reps))
        last = "{rep} sold the least, at {sold} cars.".format(**worst)
        return {"reps": reps, "text": f"{best['rep']} led with {best['sold']} cars{half}. {last}"}

    return learned(quarter, 90)


def reps(**sold):
    return {"reps": [{"rep": name, "sold": count} for name, count in sold.items()]}


def test_a_share_of_the_total_is_worked_out(sales):
    assert "more than half" in texts(sales, reps(Ada=120, Bo=40, Cy=30))
    assert "more than half" not in texts(sales, reps(Ada=70, Bo=60, Cy=48))


def test_the_only_item_is_not_the_least(sales):
    assert "Cy sold the least" in texts(sales, reps(Ada=70, Bo=60, Cy=48))
    assert "least" not in texts(sales, reps(Ada=70)) + texts(sales, reps(Ada=25))


def test_a_denial_that_a_zero_explains_is_kept_and_a_counted_list_takes_its_number():
    def letter(chance):
        bills = [
            {
                "ref": f"INV-{chance.randint(1000, 9999)}",
                "days_late": chance.choice([0, chance.randint(5, 90)]),
            }
            for _ in range(chance.randint(1, 3))
        ]
        row = {"firm": coined(chance), "on_hold": chance.random() < 0.5, "bills": bills}
        ways = ("{ref} is not yet due.", "{ref} is {days_late} days late.")
        states = (ways[bool(bill["days_late"])].format(**bill) for bill in bills)
        hold = "Orders are on hold." if row["on_hold"] else "Orders are not on hold."
        opening = f"{row['firm']} owes for {len(bills)} invoice{'s' * bool(bills[1:])}."
        return row | {"text": " ".join((opening, *states, hold))}

    bills = [{"ref": "INV-1001", "days_late": 0}, {"ref": "INV-1002", "days_late": 12}]
    written = texts(learned(letter, 80), {"firm": "Zed", "on_hold": True, "bills": bills})
    assert "INV-1001 is not yet due." in written and "2 invoices" in written and "2 invoice." not in written


def test_no_change_is_unchanged_at_its_level():
    def line(chance):
        row = {"service": coined(chance), "change": chance.choice([-1, 1]) * chance.randint(2, 9)}
        row["spend"], verb = chance.randint(20, 90), "rose" if row["change"] > 0 else "fell"
        return row | {
            "text": f"Spending on {row['service']} {verb} by {abs(row['change'])}% to £{row['spend']}m."
        }

    written = texts(learned(line), {"service": "Zed", "change": 0, "spend": 70})
    assert "was unchanged at £70m" in written and "unchanged to" not in written


def test_a_word_that_always_opens_one_figures_label_stays_with_it():
    def story(chance):
        row = {
            "town": coined(chance),
            "rate": chance.randint(20, 90) / 10,
            "national": chance.randint(20, 90) / 10,
        }
        opening = chance.choice(
            ["The jobless rate in {town} was {rate}%.", "Unemployment in {town} was {rate}%."]
        )
        return row | {"text": f"{opening} The national rate was {{national}}%.".format(**row)}

    assert "The jobless rate in Zed was 4.1%." in texts(
        learned(story, 60), {"town": "Zed", "rate": 4.1, "national": 5.2}
    )


def test_a_shortened_unit_is_read_from_its_compound_and_a_word_is_not_lengthened():
    def report(chance):
        row = {
            "team": coined(chance),
            "sla_min": chance.choice([30, 45, 60]),
            "total_due": chance.randint(100, 900),
        }
        row["reply"] = chance.randint(5, 29)
        told = "{team} replied in {reply} minutes, inside the {sla_min}-minute promise."
        told += " It has bills totalling ${total_due}."
        return row | {"text": told.format(**row)}

    row = {"team": "Zed", "sla_min": 45, "total_due": -5}
    written = learned(report).generate(row).text
    assert "45 minutes" in written and "minimum" not in written and "totalling due" not in written


def test_nobody_leads_while_another_figure_is_unknown(sales):
    written = texts(sales, reps(Ada=120, Bo=40, Cy=None))
    assert "120" in written and not any(word in written for word in ("led", "half", "least"))


@pytest.fixture(scope="module")
def budgets(parser):
    def budget(chance):
        changes = chance.sample(range(2, 15), 3)
        signs = (1, -1, chance.choice([1, 1, 1, -1]))
        names = chance.sample(["roads", "parks", "waste", "housing", "libraries"], 3)
        services = [{"service": n, "change": s * c} for n, s, c in zip(names, signs, changes, strict=True)]
        ways = ("Spending on {} falls by {}%.", "Spending on {} rises by {}%.")
        told = (ways[one["change"] > 0].format(one["service"], abs(one["change"])) for one in services)
        return {
            "town": (town := coined(chance)),
            "services": services,
            "text": f"{town} has set its budget. {' '.join(told)}",
        }

    return learned(budget, 70)


def test_a_word_of_direction_serves_every_item_that_moves_its_way(budgets):
    services = [{"service": "roads", "change": -9}, {"service": "parks", "change": -3}]
    assert "parks falls by 3%" in budgets.generate({"town": "Zed", "services": services}).text


def test_the_field_that_a_list_is_named_for_names_its_items():
    row = {"town": "Zed", "services": [{"service": "adult care", "staff": 40}]}
    written = learned(lambda _: row | {"text": "Zed has 40 staff in adult care."}, 3, plain=True).generate(
        row
    )
    assert "adult care" in written.text.lower() and "service:" not in written.text
