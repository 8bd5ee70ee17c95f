"""A value keeps the words that tell what it is, and gains none that tell what it is like."""

import pytest
from promised import coined
from stories import learned, texts, with_text

pytestmark = pytest.mark.usefixtures("parser")


def test_a_price_keeps_the_unit_that_it_is_for():
    def crop(chance):
        row = {"crop": coined(chance), "area": chance.randint(20, 90), "price": chance.randint(100, 300)}
        price = chance.choice(["The crop is fetching £{price} a tonne.", "Prices are at £{price}/t."])
        return with_text(row, "{crop} covers {area} hectares.", price)

    assert "fetching £150 a tonne." in texts(learned(crop), {"crop": "Zed", "area": 30, "price": 150})


def test_a_unit_in_the_singular_is_no_rare_wording():
    def bag(chance):
        row = {"name": coined(chance), "capacity": chance.randint(20, 90)}
        ways = ["{name} holds {capacity} litres."] * 5 + ["{name} has a {capacity}-litre capacity."]
        return with_text(row, chance.choice(ways))

    assert "a 30-litre capacity" in texts(learned(bag, 80), {"name": "Zed", "capacity": 30})


def test_an_adjective_before_a_value_is_not_what_a_figure_measures():
    def pan(chance):
        row = {"name": coined(chance), "size": chance.randint(16, 32)}
        row["material"] = chance.choice(["steel", "iron", "copper", "glass"])
        ways = ["{name} is {size}cm of sturdy {material}.", "{name} is made from {material} and is {size}cm."]
        return with_text(row, chance.choice(ways))

    assert "sturdy" not in texts(learned(pan), {"name": "Zed", "size": 20, "material": "glass"})


def test_a_bare_value_does_not_take_the_label_of_another():
    def candle(chance):
        top, base = chance.sample(["fig", "lime", "oak", "moss", "honey", "cedar", "rose", "clove"], 2)
        ways = ["{name} has notes of {top_note} and {base_note}."] * 2
        ways += ["{name} has a top note of {top_note} over a {base_note} base."]
        return with_text({"name": coined(chance), "top_note": top, "base_note": base}, chance.choice(ways))

    found = texts(learned(candle), {"name": "Zed", "top_note": "fig", "base_note": "oak"})
    assert "top note of fig and oak" not in found


def test_a_label_does_not_outlast_its_value():
    def course(chance):
        day = chance.randint(1, 28)
        row = {"fecha_inicio": f"2031-01-{day:02}", "idioma": chance.choice(["inglés", "francés", "alemán"])}
        row |= {"nivel": chance.choice(["A1", "A2", "B1"]), "sede": chance.choice(["Los Olmos", "La Ribera"])}
        row["modalidad"] = chance.choice(["en línea", "presencial"])
        end = "en línea" if row["modalidad"] == "en línea" else "en nuestra sede de {sede}"
        return with_text(row, f"El {day} de enero comienza un curso de {{idioma}} de nivel {{nivel}} {end}.")

    row = {"fecha_inicio": "2032-03-04", "idioma": "inglés"}
    assert "de nivel" not in texts(learned(course, language="es"), row)


def test_a_name_with_a_prefix_that_denies_gives_a_no():
    def job(chance):
        row = {
            "firma": coined(chance),
            "stunden": chance.randint(20, 40),
            "befristet": chance.random() < 0.25,
        }
        ways = ["{firma} bietet eine %sbefristete Stelle.", "Die Stelle bei {firma} ist %sbefristet."]
        ways += ["{firma} sucht Verstärkung in einem %sbefristeten Vertrag."]
        return with_text(
            row, chance.choice(ways) % ("un" * (not row["befristet"])), "Sie hat {stunden} Stunden."
        )

    model = learned(job, 24, language="de")
    assert "unbefristet" in model.generate({"firma": "Zed", "stunden": 30, "befristet": False}).text
    assert "unbefristet" not in texts(model, {"firma": "Zed", "stunden": 30, "befristet": True})


def test_a_number_word_in_the_name_of_a_yes_or_no_counts_nothing():
    def unit(chance):
        row = {"name": coined(chance), "size": chance.randint(100, 900), "three_phase": chance.random() < 0.6}
        power = (
            "It has three-phase power." if row["three_phase"] else chance.choice(["Single phase only.", ""])
        )
        return with_text(row, "{name} is {size} sq ft.", power)

    text = learned(unit, 30).generate({"name": "Zed", "size": 200, "three_phase": True}).text
    assert text == "Zed is 200 sq ft. It has three-phase power."


def test_a_day_and_a_word_for_one_each_keep_to_their_own_wording():
    def unit(chance):
        day = chance.randint(1, 28) * (chance.random() < 0.6)
        row = {"name": coined(chance), "rent": chance.randint(300, 900)}
        row["available"] = f"2031-03-{day:02}" if day else "Now"
        when = f"It is available from {day} March." if day else "It is available now."
        return with_text(row, "{name} costs £{rent}.", when)

    model, row = learned(unit), {"name": "Zed", "rent": 400}
    assert "2032-" not in texts(model, row | {"available": "2032-04-05"})
    assert "from Now" not in texts(model, row | {"available": "Now"})


def test_the_sentence_after_a_hook_is_the_opening():
    def bag(chance):
        row = {"name": coined(chance), "litres": chance.randint(20, 90), "wheels": chance.choice([2, 4])}
        row["kind"] = chance.choice(["case", "trunk", "holdall"])
        if chance.random() < 0.3:
            return with_text(row, "The {name} has {wheels} wheels.")
        hook = chance.choice(["Weekend away?", "Ready when you are.", "Pack light."])
        return with_text(row, hook, "Our {name} {kind} holds {litres} litres.", "It has {wheels} wheels.")

    text = learned(bag).generate({"name": "Zed", "kind": "case", "litres": 30, "wheels": 4}).text
    assert text == "Our Zed case holds 30 litres. It has 4 wheels."


def test_a_letter_keeps_its_ending():
    def letter(chance):
        row = {"donor": coined(chance), "amount": chance.randint(10, 90)}
        row["signed_by"] = chance.choice(["Jo", "Sam", "Dev", "Kit"])
        end = chance.choice(["Many thanks", "With warm wishes", "Yours sincerely"])
        return with_text(row, "Dear {donor}, we received your £{amount}.", end + ", {signed_by}")

    assert learned(letter).generate({"donor": "Zed", "amount": 20, "signed_by": "Jo"}).text.endswith(", Jo")


def test_a_unit_in_brackets_is_not_said_twice():
    def bag(chance):
        row = {"Name": coined(chance), "Size": chance.randint(20, 90), "Warranty (yrs)": chance.randint(2, 9)}
        return with_text(
            row, "{Name} holds {Size} litres and, we promise, smiles for {Warranty (yrs)} years."
        )

    assert "yrs" not in texts(learned(bag), {"Name": "Zed", "Size": 30, "Warranty (yrs)": 5})


def test_a_new_kind_of_value_is_a_warning():
    def visit(chance):
        row = {"school": coined(chance), "grade": chance.choice(["good", "poor", "fair"])}
        return with_text(row, "{school} was rated {grade}.")

    model = learned(visit)
    assert not model.generate({"school": "Zed", "grade": "good"}).warnings
    assert "never had" in model.generate({"school": "Zed", "grade": "closed"}).warnings[0]


def test_a_percentage_that_was_always_higher_is_no_way_to_give_a_fall():
    def month(chance):
        row = {"region": coined(chance), "inflation": chance.randint(11, 59) / 10}
        return with_text(row, "Prices in {region} were {inflation}% higher than a year before.")

    model = learned(month)
    assert "2.5% higher" in texts(model, {"region": "Zed", "inflation": 2.5})
    assert "higher" not in texts(model, {"region": "Zed", "inflation": -0.4})


def test_a_no_that_writers_mostly_pass_over_is_worth_no_bare_label():
    def notice(chance):
        row = {
            "car": coined(chance),
            "charge": chance.randint(30, 90),
            "vehicle_removed": chance.random() < 0.3,
        }
        opening = chance.choice(["The vehicle {car} owes £{charge}.", "{car} owes £{charge}."])
        end = chance.choice(["It was removed to the pound.", "We had to tow it.", "It has been impounded."])
        return with_text(row, opening, end * row["vehicle_removed"])

    model, row = learned(notice), {"car": "Zed", "charge": 50}
    assert "removed" not in texts(model, row | {"vehicle_removed": False})
    assert model.generate(row | {"vehicle_removed": True}).text.count(".") == 2


def test_a_verb_of_keeping_stays_with_the_answer_that_it_had():
    rows = iter(range(30))

    def stage(chance):
        n = next(rows)
        row = {"winner": coined(chance), "leader": coined(chance), "leader_changed": n % 4 == 3}
        verb = "retains" if n in (0, 1, 2, 4, 5) else "has"
        return with_text(row, "{winner} won.", f"{{leader}} {verb} the lead.")

    assert "retains" not in texts(
        learned(stage, 30), {"winner": "Zed", "leader": "Yan", "leader_changed": True}
    )


def test_what_holds_of_every_row_is_not_what_a_rise_means():
    def month(chance):
        row = {"region": coined(chance), "rate_pct": chance.randint(11, 39) / 10}
        row |= {
            "top_riser": chance.choice(["food", "fuel", "rent"]),
            "top_riser_pct": chance.randint(50, 99) / 10,
        }
        row |= {"top_faller": chance.choice(["toys", "shoes", "books", None])}
        end = ", while prices fell most for {top_faller}" if row["top_faller"] else ""
        ways = ["The steepest rise was in {top_riser}, at {top_riser_pct}%" + end + "."]
        ways += ["Prices for {top_riser} led the increases at {top_riser_pct}%."]
        return with_text(row, "Inflation in {region} was {rate_pct}%.", chance.choice(ways))

    row = {"region": "Zed", "rate_pct": 2.1, "top_riser": "food", "top_riser_pct": 6.1}
    assert "Top riser" not in learned(month, 80).generate(row).text


def test_a_sentence_may_end_in_a_short_month():
    def trip(chance):
        day, seats = chance.randint(1, 28), chance.randint(30, 60)
        row = {"place": coined(chance), "day": f"2031-04-{day:02}", "seats": seats}
        return with_text(row, f"We go to {{place}} on {day} Apr.", "Coaches have {seats} seats.")

    text = learned(trip).generate({"place": "Zed", "seats": 40}).text
    assert "40 seats" in text and "Zed Coaches" not in text and ". Coaches" in text
