"""What the raters said: shares, agreement and chi-square tests. A task that nobody answered has no result."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from msgspec import Struct

from factloom.core.errors import InputError
from factloom.evaluation.significance import ChiSquare, even_split, two_shares
from factloom.evaluation.survey.agreement import krippendorff_alpha, majority_share
from factloom.evaluation.survey.answers import Answer, Sheet, read_key, read_sheets
from factloom.evaluation.survey.records import ANSWERS, SHEETS, Key, Task
from factloom.evaluation.tables import Table, chi_square_cells


class Shares(Struct, frozen=True):
    system: str
    judgments: int
    shares: dict[str, float]


class Contest(Struct, frozen=True):
    """For each of two systems, the share of judgments that preferred it, or gave it the best answer."""

    first: str
    second: str
    judgments: int
    shares: tuple[float, float]
    chi_square: ChiSquare


class TaskResult(Struct, frozen=True):
    raters: int
    judgments: int
    agreement: float | None
    alpha: float | None
    systems: list[Shares]
    contests: list[Contest]


class Results(Struct, frozen=True):
    """`notes` name the sheets that are blank, unfinished or not counted."""

    tasks: dict[Task, TaskResult]
    notes: list[str]


def read_results(folder: Path) -> Results:
    key = read_key(folder)
    sheets = read_sheets(folder, key)
    tasks = {task: result for task in ANSWERS if (result := _result(task, key, sheets))}
    if not tasks:
        filled = any(sheet.answers for sheet in sheets)
        cause = (
            "no sheet passes its check questions and answers another" if filled else "no sheet has an answer"
        )
        fix = "Have people fill in the `answer` column of every line, and put their sheets in this folder."
        raise InputError(cause, str(folder / SHEETS), fix)
    return Results(tasks, list(_notes(sheets)))


def _result(task: Task, key: Key, sheets: list[Sheet]) -> TaskResult | None:
    counted = [sheet for sheet in sheets if sheet.task == task and sheet.counts]
    judged = [
        (question.systems, answers)
        for n, question in enumerate(key.questions)
        if not question.needs and (answers := [sheet.answers[n] for sheet in counted if n in sheet.answers])
    ]
    if not judged:
        return None
    systems: list[Shares] = []
    if task == "preference":
        contests = _preferences(judged, key)
    else:
        systems, contests = _ratings(task, judged, key)
    each = [answers for _, answers in judged]
    agreement = majority_share(each), krippendorff_alpha(each)
    return TaskResult(len(counted), sum(map(len, each)), *agreement, systems, contests)


Judged = list[tuple[tuple[str, ...], list[Answer]]]


def _ratings(task: Task, judged: Judged, key: Key) -> tuple[list[Shares], list[Contest]]:
    tallies = []
    for name in key.systems:
        if own := [answer for systems, answers in judged if name in systems for answer in answers]:
            tallies.append((name, len(own), Counter(word for answer in own for word in answer)))
    shares = [
        Shares(name, n, {word: tally[word] / n for word in ANSWERS[task]}) for name, n, tally in tallies
    ]
    best = [(name, tally[ANSWERS[task][0]], n) for name, n, tally in tallies]
    return shares, [
        Contest(first, second, m + n, (ours / m, theirs / n), two_shares(ours, m, theirs, n))
        for (first, ours, m), (second, theirs, n) in combinations(best, 2)
    ]


def _preferences(judged: Judged, key: Key) -> list[Contest]:
    contests = []
    for pair in combinations(key.systems, 2):
        if votes := ["a" in answer for systems, answers in judged if systems == pair for answer in answers]:
            wins, n = sum(votes), len(votes)
            contests.append(Contest(*pair, n, (wins / n, (n - wins) / n), even_split(wins, n - wins)))
    return contests


def _notes(sheets: list[Sheet]) -> Iterator[str]:
    if blank := sum(not sheet.answers for sheet in sheets):
        yield f"Blank or missing sheets: {blank} of {len(sheets)}."
    for sheet in sheets:
        name = f"Rater {sheet.rater}, {sheet.task}"
        if sheet.answers and not sheet.counts:
            yield f"{name}: not counted, with {sheet.checks_right} of {sheet.checks} check questions right."
        elif 0 < len(sheet.answers) < sheet.questions:
            yield f"{name}: {len(sheet.answers)} of {sheet.questions} questions answered."


def result_tables(results: Results) -> Iterator[Table]:
    for task, result in results.tasks.items():
        about = f"raters: {result.raters}, judgments: {result.judgments:,}"
        about += "" if result.agreement is None else f", agreement: {result.agreement:.1%}"
        about += "" if result.alpha is None else f", Krippendorff's alpha: {result.alpha:.2f}"
        title = f"{task.capitalize()} ({about})"
        if result.systems:
            rows = [
                [one.system, f"{one.judgments:,}", *(f"{share:.1%}" for share in one.shares.values())]
                for one in result.systems
            ]
            yield Table(title, ["", "Judgments", *map(str.capitalize, ANSWERS[task])], rows)
            title = f"Share judged {ANSWERS[task][0]}"
        if rows := list(map(_contest_cells, result.contests)):
            yield Table(title, ["First", "Second", "For first", "For second", "Chi-square", "p"], rows)


def _contest_cells(contest: Contest) -> list[str]:
    shares = (f"{share:.1%}" for share in contest.shares)
    return [contest.first, contest.second, *shares, *chi_square_cells(contest.chi_square)]
