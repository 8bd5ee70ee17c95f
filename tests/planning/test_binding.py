import pytest
from briefs import brief_of, plan_of

from factloom.core.notation import parse_template
from factloom.planning.binding import Binder, bindings


def ways(template, data, *before, again=(), **options):
    """The values in the slots, for each binding."""
    brief = brief_of(data, **options)
    earlier = plan_of(brief, *before).sentences
    found = bindings(parse_template(template), brief, earlier, ("s",), again)
    return [" | ".join(brief.facts[n].value for fill in bound.fills for n in fill) for bound in found]


def fillings(template, data, given=None):
    brief = brief_of(data)
    found = Binder(brief, brief.wanted).fillings(parse_template(template), given)
    return [" | ".join(brief.facts[n].value for fill in one.fills for n in fill) for one in found]


def test_a_phrase_may_take_any_item_of_a_list_but_none_twice():
    assert fillings("{extras} and {extras}", {"extras": ["a", "b"]}) == ["a | b", "b | a"]


def test_phrases_that_share_a_search_each_get_all_its_fillings_in_their_own_places():
    brief = brief_of({"extras": ["a", "b"]})
    binder = Binder(brief, brief.wanted)
    assert next(binder.fillings(parse_template("with {extras}"))).fills == ((), (0,))
    found = binder.fillings(parse_template("it has {extras}"))
    assert [one.fills for one in found] == [((), (), (0,)), ((), (), (1,))]


def test_a_given_variable_keeps_its_entity():
    assert fillings("at {posts.firm+a}", POSTS, {"a": "posts[1]"}) == ["Elm"]
    assert fillings("at {posts.firm+b}", POSTS, {"a": "posts[1]"}) == ["Ash"]


def test_values_tied_to_the_same_facts_by_tag_indices_are_one_list():
    data = {"WHO+i1+i2": "Ann", "POST+i1": "clerk", "POST+i2": "cook", "WHO+i3": "Bo", "POST+i3": ["a", "b"]}
    assert fillings("{POST*}", data) == ["clerk | cook", "a | b"]


def test_a_derived_slot_never_guesses_between_two_other_facts():
    assert fillings("{=sum:a, b}", {"a": 1, "b": 2}) == ["1 | 2"]
    assert not fillings("{=sum:a, b}", {"a": 1, "b": [2, 3]})


def test_a_slot_needs_a_fact_that_may_be_said_and_can_be_printed():
    data = {"name": "Zed", "sku": "7"}
    assert ways("{name} {sku}", data, optional=["sku"]) == ["Zed | 7"]
    assert not ways("{name} {sku}", data, never=["sku"])
    assert not ways("{name} {food}", data)
    assert not ways("{name} {sku}", data, spells=lambda slot, fills: slot.field != "sku")


def test_a_fact_is_said_once_unless_it_may_be_repeated():
    data = {"name": "Zed", "food": "Thai"}
    assert not ways("{name} has {food}", data, "Try {name}")
    assert ways("{name} has {food}", data, "Try {name}", again=["name"]) == ["Zed | Thai"]
    assert not ways("{name} and {name}", data, again=["name"])
    assert not ways("{food} [spice|says food]", data)


def test_conditions_hold_of_the_claims_own_fact():
    template = '[No dogs|says dogs|when `dogs` in ["no"]] at {name}'
    assert ways(template, {"name": "Zed", "dogs": "no"})
    assert not ways(template, {"name": "Zed", "dogs": "yes"})
    assert not ways(template, {"name": "Zed"})
    assert not ways('[Cheap|when `price` in ["low"]] {name}', {"name": "Zed", "price": "high"})
    assert ways('{tags} [hot|about tags|when `tags` in ["b"]]', {"tags": ["a", "b"]}) == ["b"]


def test_a_list_is_said_whole_or_in_order():
    data = {"extras": ["a", "b", "c"]}
    assert ways("{extras} and {extras}", data) == ["a | b"]
    assert ways("{extras*}", data, "{extras}") == ["b | c"]
    assert not ways("{extras*}", data, "{extras*}")
    assert ways("{=count:extras*}", data, "{extras*}") == ["a | b | c"]


POSTS = {"posts": [{"title": "clerk", "firm": "Ash"}, {"title": "cook", "firm": "Elm"}]}


@pytest.mark.parametrize("template", ["{posts.title+a} at {posts.firm+a}", "{posts.title} at {posts.firm}"])
def test_items_keep_their_own_facts(template):
    assert ways(template, POSTS) == ["clerk | Ash", "cook | Elm"]


def test_different_variables_are_different_items():
    assert ways("{posts.title+a}, then {posts.firm+b}", POSTS) == ["clerk | Elm", "cook | Ash"]
    assert not ways("{posts.title*} at {posts.firm}", POSTS)


def test_a_derived_slot_takes_its_other_facts_from_its_own_item():
    assert ways("{=sum:posts.title+a, posts.firm}", POSTS) == ["clerk | Ash", "cook | Elm"]
    assert not ways("{=sum:a, b}", {"a": 1})


def test_a_series_is_told_forwards():
    data = {"speed_1": 10, "speed_2": 20, "speed_3": 30}
    assert ways("{speed_#+a} then {speed_#+b}", data) == ["10 | 20", "10 | 30", "20 | 30"]
    compared = '{speed_#+a} [up to|about speed_#+b|when `speed_#` in ["20", "30"]] {speed_#+b}'
    assert ways(compared, data) == ["10 | 20"]
    assert not ways("{speed_#+a}", {"speed_1": 10, "from_2": "N"}, "{from_#+a}")


def test_tag_indices_keep_people_with_their_posts():
    data = {"WHO+i1": "Ann", "WHO+i2": "Bo", "POST+i1": "clerk", "POST+i2": "cook", "FIRM+i1+i2": "Ash"}
    for template in ("{WHO+a} is {POST+a} of {FIRM+a}", "{WHO} is {POST} of {FIRM}"):
        assert ways(template, data) == ["Ann | clerk | Ash", "Bo | cook | Ash"]
    assert not ways("{WHO+a} is {POST+a}", {"WHO": ["Ann", "Bo"], "POST": ["clerk", "cook"]})
    assert ways("{WHO+a} is {POST+a}", {"WHO": "Ann", "POST": "clerk"}) == ["Ann | clerk"]


CHAIN = {"triples": [["Inn", "city", "Ely"], ["Ely", "mayor", "Ann"], ["Inn", "owner", "Bo"]]}


def test_triples_chain_only_through_a_visible_subject():
    assert ways("{@+a} in {city+a+b}, led by {mayor+b+c}", CHAIN) == ["Inn | Ely | Ann"]
    assert not ways("{@+a} is led by {mayor+a+b} in {city+a+c}", CHAIN)
    assert not ways("The mayor is {mayor+a+b}", CHAIN)
    assert not ways("{@+a}: {mayor+b+c}", CHAIN)
    assert ways("{@} has {mayor}", CHAIN) == ["Ely | Ann"]
    assert ways("{@+a} has {owner+a+b}", CHAIN, "{@+a} is in {city+a+b}") == ["Inn | Bo"]


def test_a_pronoun_stands_for_the_subject_before():
    first = "{@+a} is in {city+a+b}"
    assert ways("{=pronoun:@+a|it} has {owner+a+b}", CHAIN, first) == ["Inn | Bo"]
    assert not ways("{=pronoun:@+a|it} has {mayor+a+b}", CHAIN, first)
    data, pronoun = {"name": "Zed", "near": "Elm", "food": "Thai"}, "{=pronoun:name|it} has {food}"
    assert ways(pronoun, data, "Close to {near}, {name} stands")
    assert not ways(pronoun, data)
    assert not ways(pronoun, data, "{near} is close to {name}")
    assert not ways(pronoun, data, "Try {name}", "The park is {near}")


def test_a_short_name_follows_the_full_one():
    data = {"name": "Ann Lee", "post": "cook"}
    assert not ways("{=surname:name} is {post}", data)
    assert ways("{=surname:name} is {post}", data, "Meet {name}")


def test_a_later_sentence_goes_on_only_with_the_item_last_spoken_of():
    title, firm = "Was {posts.title+a}", "It was at {posts.firm+a}"
    assert ways(firm, POSTS, title) == ["Ash"]
    assert ways(firm, POSTS, title, title) == ["Elm"]
    assert ways(title, POSTS, title) == ["cook"]
    assert not ways(firm, POSTS, "Was {posts.title+a} and {posts.title+b}")
