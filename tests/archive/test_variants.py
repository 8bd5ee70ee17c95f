"""A shop's variants, which texts tell column by column."""

import pytest
from promised import coined
from stories import learned, texts

import factloom
from factloom.core.variants import Selection, Variants

pytestmark = pytest.mark.usefixtures("parser")

SIZES, SHADES = ["XS", "S", "M", "L", "XL"], ["red", "navy", "olive", "black"]


def listed(values):
    return values[0] if len(values) == 1 else f"{', '.join(values[:-1])} and {values[-1]}"


def variants(sizes, prices, stock=None, shades=("red",)):
    return [
        {"size": size, "shade": shade, "price": price, "stock": left}
        for size, price, left in zip(sizes, prices, stock or [5] * len(sizes), strict=True)
        for shade in shades
    ]


def jumper(chance):
    sizes, shades = SIZES[chance.randrange(2) :][: chance.randint(2, 4)], chance.sample(SHADES, 2)
    least, step = chance.randint(20, 80), chance.choice([0, 3])
    prices = [least + step * n for n in range(len(sizes))]
    stock = [0 if chance.random() < 0.15 else chance.randint(2, 30) for _ in sizes]
    gone, name = [size for size, left in zip(sizes, stock, strict=True) if not left], coined(chance)
    text = f"{name} comes in {listed(shades)}. Choose from {listed(sizes)}. "
    text += f"Prices run from £{least} to £{prices[-1]}." if step else f"It costs £{least}."
    text += f" {listed(gone)} {'are' if gone[1:] else 'is'} sold out." if gone else ""
    return {"name": name, "variants": variants(sizes, prices, stock, shades), "text": text}


@pytest.fixture(scope="module")
def jumpers(parser):
    return learned(jumper, 90)


def test_each_option_is_listed_once_and_in_order(jumpers):
    row = {"name": "Zed", "variants": variants(["S", "M", "XXL"], [30, 30, 30], shades=["navy", "red"])}
    result = jumpers.generate(row)
    assert result.text == "Zed comes in navy and red. Choose from S, M and XXL. Zed costs £30."
    assert result.status == "complete"


def test_wording_for_one_price_is_not_used_of_several(jumpers):
    text = texts(jumpers, {"name": "Zed", "variants": variants(["S", "M", "L"], [44, 30, 35])})
    assert "Prices run from £30 to £44." in text
    assert "costs" not in text


def test_an_option_is_sold_out_only_if_all_its_variants_are(jumpers):
    items = variants(["S", "M", "L"], [30] * 3, [0, 0, 4], ["navy", "red"])
    items[2]["stock"] = 9
    assert jumpers.generate({"name": "Zed", "variants": items}).text.endswith("£30. S is sold out.")


def test_a_figure_that_the_archive_never_has_alike_is_no_new_field(jumpers):
    result = jumpers.generate({"name": "Zed", "variants": variants(["S"], [30], [7])})
    assert result.status == "complete"
    assert "stock" in result.context


def test_a_saved_model_takes_the_variants_as_lines_of_a_table(jumpers, tmp_path):
    jumpers.save(tmp_path / "model")
    rows = tmp_path / "rows.csv"
    rows.write_text("name,size,shade,price,stock\nZed,S,red,30,2\nZed,M,red,33,1\n")
    (result,) = factloom.load(tmp_path / "model").generate_many(rows, group_by="name")
    assert result.text == "Zed comes in red. Choose from S and M. Prices run from £30 to £33."


def test_items_that_are_told_one_by_one_stay_items():
    def order(chance):
        items = [{"good": good, "qty": chance.randint(2, 9)} for good in chance.sample(SHADES, 2)]
        told = listed([f"{item['qty']} tins of {item['good']}" for item in items])
        name = coined(chance)
        return {"name": name, "items": items, "text": f"{name} ordered {told}."}

    assert learned(order).parts.profile.schema.variants is None


def test_a_blank_count_is_not_nil_and_a_column_never_hides_a_field():
    schema = Variants(("size",), (Selection("size", "stock", some=False),))
    row = {"size": "big", "items": [{"size": "S", "stock": 0}, {"size": "M"}]}
    assert schema.flattened(row) == {
        "size": "big",
        "items size": ["S", "M"],
        "stock": "0",
        "size with no stock": ["S"],
    }
