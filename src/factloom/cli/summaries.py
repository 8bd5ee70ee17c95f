"""The report that ends `learn`."""

import json
import textwrap
from itertools import groupby

from factloom.cli.console import counted, say, warn
from factloom.model.records import Audit, Summary

_WIDTH = 100


def show_summary(summary: Summary) -> None:
    say(f"Read {counted(summary.texts, 'text')}, and kept {counted(summary.templates, 'template')}.")
    if summary.audit:
        _show_audit(summary.audit)
    if summary.context:
        say(f"Context fields, which the texts seldom say: {', '.join(summary.context)}.")
        say("  If one of them should be said, check that the texts spell its values as the rows do.")
    if summary.unsayable:
        say(f"Fields that the archive has no usable wording for: {', '.join(summary.unsayable)}.")
    for message in summary.warnings:
        warn(message)


def _show_audit(audit: Audit) -> None:
    say(f"\nOf {counted(audit.rows, 'held-out row')}, {audit.complete} came out complete.")
    rest = "; the rest is plain wording" if audit.own_words < 1 else ""
    say(f"{audit.own_words:.0%} of their words are the archive's own{rest}. For example:\n")
    for sample in audit.samples:
        lines = (textwrap.fill(line, _WIDTH, break_on_hyphens=False) for line in sample.splitlines())
        say(textwrap.indent("\n".join(lines), "  | ", lambda _: True) + "\n")
    if not audit.approvals:
        return
    say("These approvals would help most. Put in edits.toml those that are true of every row:\n")
    for key, own in groupby(sorted(audit.approvals, key=lambda one: one.key), lambda one: one.key):
        say(f"  {key} = [")
        for one in own:
            doubted = ", ".join(f"“{' '.join(phrase.split())}”" for phrase in one.phrases)
            helps = f"Helps {one.rows} of {audit.rows} rows; in {counted(one.count, 'text')} of the archive."
            say(
                f"      # {helps} No field accounts for {doubted}."
                if key == "approve"
                else f"      # {helps}"
            )
            say(f"      {json.dumps(one.text, ensure_ascii=False)},")
        say("  ]")
    say()
