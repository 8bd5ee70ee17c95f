import random
import tomllib

from tents import catalogue

import factloom
from factloom.cli.summaries import show_summary


def ferries():
    """Each text gives the fare in a verb of its own, but for two that share one."""
    chance = random.Random(2)
    for n in range(32):
        name, port = ("".join(chance.choices(["ba", "lo", "mir", "zu", "ko"], k=4)).title() for _ in "ab")
        row = {"name": name, "port": port, "fare": chance.randint(11, 95)}
        odd = "".join(chance.choices("bdfgklmnaeiou", k=7))
        fare = f"We {'demanded' if n in (3, 20) else odd + 'ed'} £{row['fare']}."
        yield row | {"text": f"{name} sails from {port}. {fare}"}


def test_it_counts_held_out_rows_and_the_archives_own_words():
    audit = catalogue().summary.audit
    assert (audit.rows, audit.complete, len(audit.samples)) == (9, 9, 3)
    # Of some thirty words, the two of "Fabric: nylon" are plain.
    assert 0.88 < audit.own_words < 0.97
    assert [(one.key, one.text.rstrip("."), one.rows) for one in audit.approvals] == [
        ("always", "Pitches outer first", 9)
    ]


def test_what_it_prints_can_be_pasted_and_wins_what_it_promised(capsys):
    before = factloom.learn(list(ferries()), offline=True).summary
    show_summary(before)
    report = capsys.readouterr().err
    edits = report[report.index("  approve = [") : report.rindex("  ]") + 3]
    assert tomllib.loads(edits)["approve"] == [one.text for one in before.audit.approvals]
    assert [("demanded" in one.text, one.rows) for one in before.audit.approvals] == [
        (True, before.audit.rows)
    ]
    after = factloom.learn(list(ferries()), offline=True, edits=edits.encode()).summary.audit
    assert before.audit.own_words < after.own_words == 1
    assert not after.approvals
