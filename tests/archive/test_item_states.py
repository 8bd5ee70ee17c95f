"""An invented archive of delivery notes, in which the state of an item is never printed."""

import re

import pytest
from stories import learned, texts

GOODS = ["stapler", "keyboard", "notebook", "whiteboard", "lamp", "tray"]


def order(number, **states):
    items = [{"name": name, "qty": n + 2, "status": state} for n, (name, state) in enumerate(states.items())]
    return {"order_no": f"SO-{number}", "items": items}


def listed(items):
    *others, last = (f"{item['qty']} {item['name']}s" for item in items)
    return f"{', '.join(others)} and {last}" if others else last


@pytest.fixture(scope="module")
def notes(parser):
    def note(chance):
        goods = chance.sample(GOODS, chance.randint(2, 4))
        late = chance.sample(goods, chance.choice([0, 0, 1, len(goods) - 1]))
        row = order(
            chance.randint(1000, 9999), **{one: "late" if one in late else "shipped" for one in goods}
        )
        for item in row["items"]:
            item["qty"] = chance.randint(2, 5)
        sent, due = ([i for i in row["items"] if i["status"] == state] for state in ("shipped", "late"))
        opening = "Part" if due else chance.choice(["All", "Good news, all"])
        text = f"{opening} of order {row['order_no']} has shipped. We have sent {listed(sent)}."
        return row | {"text": text + (f" We will follow up with {listed(due)}." if due else "")}

    return learned(note, 90)


def test_a_list_ends_with_its_conjunction(notes):
    text = notes.generate(order(1234, lamp="shipped", tray="shipped", stapler="shipped")).text
    assert "ll of order SO-1234" in text and "We have sent 2 lamps, 3 trays and 4 staplers." in text


@pytest.mark.parametrize("state", ["late", "cancelled"])
def test_a_verb_asks_the_same_of_every_item_that_follows_it(notes, state):
    written = texts(notes, order(1234, lamp="shipped", tray="shipped", stapler=state))
    assert re.search(r"sent [^.]*lamp", written) and not re.search(r"sent [^.]*stapler", written)
    assert "ll of order" not in written


def test_an_item_that_was_sent_is_not_still_to_come(notes):
    assert not re.search(r"follow up [^.]*tray", texts(notes, order(1234, lamp="late", tray="shipped")))


def test_a_check_finds_the_item_that_was_not_sent(notes):
    text = "We have sent 2 lamps and 3 trays."
    assert notes.check(order(1234, lamp="shipped", tray="late"), text).contradicted
    assert not notes.check(order(1234, lamp="shipped", tray="shipped"), text).contradicted
