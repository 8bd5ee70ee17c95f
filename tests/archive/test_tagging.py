"""The tagger's engine, on small domain files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factloom.archive.tagging import Tagger, patterns
from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.formats.markup import read_markup

JOBS = r"""
tags = ["WHO", "JOB", "FIRM", "YEAR"]
rules = [
  '(YEAR:\d{4})',
  '(JOB:{job})',
  '^(WHO:{name} {name})',
  { repeats = "WHO", tag = "WHO" },
  '(?<!^|\. )(FIRM:{name})',
]
[words]
job = "clerk, head clerk, manager, CEO"
[parts]
name = '\p{Lu}\w+'
"""
RECORD = r"""
[record]
values = ['(name:<WHO>)', 'likes (hobby:[a-z ]+)\.']
[record.fields]
name = "WHO"
hobby = "*"
job = "JOB"
firm = "FIRM"
year = "YEAR"
[[record.items]]
list = "jobs"
pattern = "was (?:(firm:<FIRM>)'s )?(job:<JOB>)(?: of (firm:<FIRM>))?(?: in (year:<YEAR>))?"
[[record.items]]
list = "jobs"
inherits = ["firm"]
pattern = '(?<=<jobs>) and its (job:<JOB>)'
[[record.items]]
list = "jobs"
shares = ["firm"]
pattern = '(?<=<jobs>) and (job:<JOB>)(?: of (firm:<FIRM>))?(?: in (year:<YEAR>))?'
"""


@pytest.fixture(scope="module")
def tagger_of(tmp_path_factory):
    def tagger(source):
        path = tmp_path_factory.mktemp("domain") / "jobs.toml"
        path.write_text(source, encoding="utf-8")
        return Tagger(path, offline=True)

    return tagger


@pytest.fixture(scope="module")
def grouping(tagger_of):
    return tagger_of(JOBS + RECORD)


def tagged(tagger, text, **options):
    return next(tagger.tag([Row("1", {}, text)], **options))


def example(markup):
    text, data, marks = read_markup(markup)
    return Row("1", data, text, marks=marks, place="examples, line 1")


def test_word_lists_take_whole_words_longest_first_and_keep_capitals(tagger_of):
    found = tagged(tagger_of(JOBS), "a Head  Clerk, clerks, a ceo and a CEO")
    assert found.markup == "a [JOB Head  Clerk], clerks, a ceo and a [JOB CEO]"


def test_mentions_of_one_person_are_one_fact(grouping):
    found = tagged(grouping, "Ida Voss was clerk. Voss likes long walks.")
    assert found.markup == "[name Ida Voss] was [jobs.0.job clerk]. [=name Voss] likes [hobby long walks]."
    assert found.row.data == {"name": "Ida Voss", "jobs": [{"job": "clerk"}], "hobby": "long walks"}


@pytest.mark.parametrize(
    ("text", "firms"),
    [
        ("was clerk of Acme and manager of Bolt", ["Acme", "Bolt"]),
        ("was clerk of Acme and its manager", ["Acme", "Acme"]),
        ("was Acme’s clerk in 1990 and manager in 1995 and CEO in 1999", ["Acme", "Acme", "Acme"]),
        ("was clerk of Acme in 1990 and manager in 1995", ["Acme", None]),
    ],
)
def test_an_item_takes_the_firm_before_it_only_where_the_wording_says_so(grouping, text, firms):
    assert [job.get("firm") for job in tagged(grouping, text).row.data["jobs"]] == firms


def test_a_value_with_no_place_is_left_as_text_unless_flat(grouping):
    text = "Ida Voss sued Acme."
    assert tagged(grouping, text).markup == "[name Ida Voss] sued Acme."
    assert [value.label for value in tagged(grouping, text).loose] == ["FIRM"]
    assert tagged(grouping, text, flat=True).markup == "[WHO Ida Voss] sued [FIRM Acme]."


def test_links_give_indices(tagger_of):
    tagger = tagger_of(JOBS + "[[links]]\nwhen = '<JOB>.*<JOB>'\npattern = '(one:<JOB>) of (other:<FIRM>)'")
    assert tagged(tagger, "clerk of Acme").markup == "[JOB clerk] of [FIRM Acme]"
    both = tagged(tagger, "clerk of Acme, CEO of Bolt").row.data
    assert both == {"JOB+i1": "clerk", "FIRM+i1": "Acme", "JOB+i2": "CEO", "FIRM+i2": "Bolt"}


PIECES = ["Ida Voss", " was ", "clerk", " of ", "Acme", " and ", "its ", "1990", "likes ", "x", ".", "’s "]


@given(st.lists(st.sampled_from([*PIECES, "[", "]", "\\", "  ", "\n", "\U000f0000", "é"]), max_size=14))
def test_markup_gives_back_the_very_text(grouping, pieces):
    text = "".join(pieces)
    assert read_markup(tagged(grouping, text).markup)[0] == text


def test_examples_teach_a_tag_that_no_rule_has(tagger_of):
    tagger = tagger_of(JOBS)
    towns = ["ely", "ayr", "rye", "looe", "diss", "bude", "wick", "deal"]
    trial = tagger.learn([example(f"a [JOB clerk] born at [TOWN {town}] in [YEAR 1990]") for town in towns])
    assert trial.helps and trial.learned.f1 == 1
    assert tagged(tagger, "a CEO born at hove in 2001").row.data == {
        "JOB": "CEO",
        "TOWN": "hove",
        "YEAR": "2001",
    }


def test_the_rules_keep_a_tag_that_no_example_bears_on(tagger_of):
    tagger = tagger_of(JOBS)
    towns = ["ely", "ayr", "rye", "looe", "diss", "bude", "wick", "deal"]
    assert tagger.learn([example(f"a [JOB clerk] born at [TOWN {town}] today") for town in towns]).helps
    assert tagged(tagger, "a clerk born at hove in 2001").row.data["YEAR"] == "2001"


def test_a_single_example_is_too_few_to_learn_from(tagger_of):
    assert not tagger_of(JOBS).learn([example("born at [TOWN ely]")]).helps


def test_examples_that_only_repeat_the_rules_are_not_used(tagger_of):
    assert not tagger_of(JOBS).learn([example("a [JOB clerk] in [YEAR 1990]")] * 4).helps


def test_grouped_examples_do_not_count_loose_values_against_the_rules(tagger_of):
    tagger = tagger_of(JOBS + RECORD)
    markup = tagged(tagger, "Ida Voss was clerk of Acme. Voss likes chess. She sued Bolt in 1990.").markup
    assert tagger.learn([example(markup)] * 4).rules.f1 == 1


@pytest.mark.parametrize(
    ("row", "message"),
    [(Row("1", {}, "plain"), "not marked"), (example("[COLOUR red]"), "line 1.*COLOUR is neither a tag nor")],
)
def test_bad_examples_are_refused(grouping, row, message):
    with pytest.raises(InputError, match=message):
        grouping.learn([row])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{job})", "{jobs})", r"rule 2.*\{jobs\} is neither a word list nor a part.*Did you mean 'job'\?"),
        (r"\d{4})", r"\d{4}", "rule 1.*not a regular expression"),
        (r"(YEAR:\d{4})", r"\d{4}", "rule 1.*labels nothing"),
        (
            r"name = '\p{Lu}\w+'",
            "name = 'a{name}'",
            r"(?s)2 entries are wrong.*rule 3.*contains itself.*rule 5",
        ),
        ("(name:<WHO>)", "(name:<WHOM>)", "value 1.*nothing is ever labelled <WHOM>"),
        ('inherits = ["firm"]', 'inherits = ["form"]', r"item 2.*no field form.*Did you mean 'firm'\?"),
        ('year = "YEAR"', 'year = "YEAR"\ntext = "JOB"', "cannot name a tag, a field or a list"),
        ("rules =", "rule =", "unknown field `rule`"),
        ("rules =", "rules", "not TOML"),
    ],
)
def test_a_faulty_domain_file_names_the_entry(tagger_of, old, new, message):
    with pytest.raises(InputError, match=message):
        tagger_of((JOBS + RECORD).replace(old, new))


def test_a_pattern_that_runs_away_is_stopped(tagger_of, monkeypatch):
    monkeypatch.setattr(patterns, "_SECONDS_TO_MATCH", 0.05)
    with pytest.raises(InputError, match=r"rule 1.*took more than"):
        tagged(tagger_of("tags = ['A']\nrules = ['(A:(?:a|aa)+)$']"), "a" * 80 + "!")
