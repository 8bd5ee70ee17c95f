import pickle
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factloom.core.errors import InputError
from factloom.model.edits.reading import EditsError, parse_edits
from factloom.model.edits.writing import Add, Conflict, Put, Remove, changed, merged


def problems(text):
    with pytest.raises(EditsError) as caught:
        parse_edits(text if isinstance(text, bytes) else text.encode(), "edits.toml")
    return caught.value.problems


@pytest.mark.parametrize(
    ("text", "line", "cause", "fix"),
    [
        ('# mine\nbans = ["x"]', 2, "'bans' is not a key", "Did you mean 'ban'?"),
        ('ban = "x"', 1, "must be a list", 'ban = ["…"]'),
        ("ban = [“x”]", 1, "not valid TOML", "straight double quotes"),
        ('ban = [\n"x"\n"y"]', 3, "not valid TOML", "comma"),
        ('ban = ["x",\ntemplates = ["y"]', 1, "not valid TOML", "Close the list"),
        ('ban = ["x"]\n\nban = ["y"]', 3, "not valid TOML", "each key once"),
        ('ban = [\n  "a, # b", # "c",\n  7,\n]', 3, "must be text", "quotes"),
        ('ban = ["""a\nb""",\n" "]', 3, "empty", "take it out"),
        ('templates = [\n"fine",\n"{name is"]', 3, "never closed", "End it with '}'"),
        ('[[templates]]\ntext = "a"\n[[templates]]\ntext = "b"\nwhen = "x ="', 5, "condition", ""),
        ("templates = [{ replaces = 'a' }]", 1, "lacks 'text'", "Add text"),
        ('[fields."list price"]\n\nsay = "requierd"', 3, "not a choice", "Did you mean 'required'?"),
        ('[fields.list price]\nsay = "never"', 1, "not valid TOML", '[fields."list price"]'),
        ('[fields.a]\nban = ["x"]', 2, "'ban' is not a key", "above the first"),
        ("[fields.a.wording]\nx = 'y'\nz = 1", 3, "must be text", "quotes"),
        ('[fields.a]\nformat = "nonsense"', 2, "format", ""),
        ('templates = ["{=diference:a, b}"]', 1, "not a function", "Did you mean 'difference'?"),
        ('templates = ["{=pronoun:name} is here."]', 1, "no word", "{=pronoun:name|it}"),
        ('[[units]]\nmerge = ["a"]', 2, "two units", "one template from each"),
        ('[units]\nmerge = ["a", "b"]', 1, "must be a list", "[[units]]"),
        ('templates = [{ text = "Dogs too.", says = "dogs" }]', 1, "which value", "dogs = "),
        ('only_approved = "yes"', 1, "true or false", "without quotes"),
        (b'\nban = ["caf\xe9"]', 2, "not UTF-8", "Save"),
    ],
)
def test_a_fault_has_its_line_and_a_fix(text, line, cause, fix):
    (problem,) = problems(text)
    assert problem.line == line
    assert cause in problem.cause
    assert problem.fix and fix in problem.fix


def test_all_faults_are_reported_at_once_even_past_broken_toml():
    text = 'ban = [oops]\ntemplates = ["{a"]\napprove = ["x" "y"]\n[fields.a]\nsay = "often"\n'
    with pytest.raises(EditsError) as caught:
        parse_edits(text.encode(), "edits.toml")
    assert [problem.line for problem in caught.value.problems] == [1, 2, 3, 5]
    assert str(caught.value).startswith("edits.toml: 4 edits are faulty:\n  line 1: ")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_condition_is_never_run(tmp_path):
    mark = tmp_path / "ran"
    assert problems(f"[[conditions]]\nphrase = 'a'\nwhen = 'open(\"{mark}\", \"w\")'")
    assert not mark.exists()


PIECES = ["ban", "fields", "units", "templates", "text", "a", "=", "[", "]", "{", "}", '"', "'", '"x"', "1.5"]
PIECES += [",", ".", "\n", "\r\n", " ", "#", "\\", '"""', "ban = [", "[[units]]\n", "[fields.a]\n"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_read_or_reported(text):
    try:
        parse_edits(text.encode(), "edits.toml")
    except EditsError as error:
        assert all(1 <= problem.line <= text.count("\n") + 1 for problem in error.problems)
    else:
        assert set(tomllib.loads(text)) <= {"ban", "fields", "units", "templates"}


CHANGES = [
    Add(("ban",), "second"),
    Add(("ban",), "second"),
    Add(("units",), {"merge": ["a", "b"]}),
    Put(("fields", "list price", "say"), "never"),
    Put(("fields", "list price", "wording"), {"a b": 'say "c"'}),
    Add(("conditions",), {"phrase": "p", "when": 'x = "y"'}),
    Add(("templates",), "{a} \\[b\\]."),
    Add(("templates",), {"text": "c", "replaces": "d"}),
    Add(("units",), {"split": ["it's"], "name": "N"}),
    Put(("fields", "seats"), {"format": "0"}),
    Put(("fields", "list price", "say")),
    Put(("fields", "list price", "wording"), {"e": "f"}),
    Add(("fields", "gone", "optional"), "x"),
    Put(("fields", "gone")),
    Add(("approve",), "x"),
    Remove(("approve",), 0),
    Put(("only_approved",), True),
]


@pytest.mark.parametrize(
    "start",
    [
        "",
        '# House style\nban = ["second"] # why\n',
        'ban = [\n  # why\n  "second",\n]\n[fields.seats] # House style\nformat = "0"',
        'units = [] # why\nconditions = []\nfields = { seats = { say = "never" } }\n',
        "fields.seats.format = \"0\" # why\n[[templates]]\ntext = '{a} \\[b\\].' # House style\n",
    ],
)
def test_changes_keep_comments_in_any_layout(start):
    text = start
    for change in CHANGES:
        text = changed(text, [change])
    found = tomllib.loads(text)
    templates = [entry if isinstance(entry, dict) else {"text": entry} for entry in found.pop("templates")]
    assert templates == [{"text": "{a} \\[b\\]."}, {"text": "c", "replaces": "d"}]
    assert found == {
        "ban": ["second"],
        "only_approved": True,
        "units": [{"merge": ["a", "b"]}, {"split": ["it's"], "name": "N"}],
        "conditions": [{"phrase": "p", "when": 'x = "y"'}],
        "fields": {"list price": {"wording": {"e": "f"}}, "seats": {"format": "0"}},
    }
    assert all(comment in text for comment in ("# why", "# House style") if comment in start)


def test_removing_what_is_not_there_is_an_error():
    with pytest.raises(InputError, match="no such entry"):
        changed('ban = ["a"]', [Remove(("ban",), 1)])


BASE = 'ban = ["a", "b"]\n[fields.price]\nsay = "never"\n'


def test_a_merge_keeps_what_each_side_added_removed_and_noted():
    mine = 'ban = ["b", "mine"] # my note\n[fields.price]\nsay = "never"\nformat = "0"\n'
    theirs = '# their note\nban = ["a", "theirs"]\n[fields.price]\nwording = { x = "y" }\n'
    text = merged(BASE, mine, theirs)
    price = {"format": "0", "wording": {"x": "y"}}
    assert tomllib.loads(text) == {"ban": ["mine", "theirs"], "fields": {"price": price}}
    assert "# my note" in text and "# their note" in text


def test_two_values_for_one_setting_are_never_merged():
    with pytest.raises(Conflict, match=r"fields\.price\.say to 'required'"):
        merged(BASE, BASE.replace("never", "required"), BASE.replace("never", "optional"))
