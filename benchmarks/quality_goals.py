"""The figures that factloom aims at on each corpus."""

import operator
from dataclasses import dataclass

from quality_corpora import Archive, Figures
from quality_runs import Setting

_SIGNS = {"≥": operator.ge, "≤": operator.le}


@dataclass(frozen=True)
class Goal:
    """`bounds` are such as "bleu ≥ 63". `says` begin the names of fields that texts should say."""

    setting: Setting
    bounds: tuple[str, ...]
    says: tuple[str, ...] = ()

    def missed(self, figures: Figures) -> list[str]:
        parts = map(str.split, self.bounds)
        return [f"{name} {sign} {n}" for name, sign, n in parts if not _SIGNS[sign](figures[name], float(n))]


E2E, E2E_SMALL, SUCCESSION = Archive("e2e"), Archive("e2e", "train-300.csv"), Archive("succession")
WEBNLG, WEBNLG_GERMAN = Archive("webnlg"), Archive("webnlg-de", language="de")
TV, WIND, WEATHER, CONGRESS = map(Archive, ("tv", "wind", "weather", "congress"))
GARMENTS, PRICES, BASKETBALL = map(Archive, ("garments", "prices", "basketball"))
HOCKEY = Archive("hockey", language="fi")

_CLEAN = ("answered ≥ 100", "leaks ≤ 0.2", "surface_faults ≤ 0.2")
_SOUND = ("answered ≥ 99", "surface_faults ≤ 1")

GOALS = (
    Goal(
        Setting(E2E), ("bleu ≥ 63", "slot_errors ≤ 0.1", "sentences ≤ 2.5", *_CLEAN[:2], "surface_faults ≤ 0")
    ),
    Goal(Setting(E2E, variety=1), ("bleu ≥ 55", "variety ≥ 0.8", "slot_errors ≤ 0.3", *_CLEAN)),
    Goal(Setting(E2E_SMALL), ("bleu ≥ 56", "slot_errors ≤ 0.5", *_CLEAN)),
    Goal(Setting(SUCCESSION), ("bleu ≥ 55", "values_lost ≤ 8", *_CLEAN)),
    Goal(Setting(SUCCESSION, "chart"), ("bleu ≥ 45", "values_lost ≤ 25", "answered ≥ 90", "leaks ≤ 0")),
    Goal(Setting(WEBNLG), ("bleu ≥ 50", "values_lost ≤ 3", "leaks ≤ 1", *_SOUND)),
    Goal(Setting(WEBNLG_GERMAN), ("values_lost ≤ 3", "leaks ≤ 2", *_SOUND)),
    Goal(Setting(TV), ("bleu ≥ 41", "values_lost ≤ 1", "leaks ≤ 0.5", *_SOUND)),
    Goal(Setting(WIND), ("bleu ≥ 53", "values_lost ≤ 4", "leaks ≤ 0", "contradictions ≤ 1", *_SOUND)),
    Goal(
        Setting(WEATHER),
        ("bleu ≥ 42", "values_lost ≤ 25", "leaks ≤ 1", *_SOUND),
        says=("skyCover", "temperature", "windSpeed"),
    ),
    Goal(
        Setting(CONGRESS),
        ("values_lost ≤ 25", "leaks ≤ 1", "contradictions ≤ 0", "years_missing ≤ 10", *_SOUND),
        says=("job", "state", "party"),
    ),
    Goal(Setting(GARMENTS), ("contradictions ≤ 0", "name_missing ≤ 0", "facts_said ≥ 4", *_SOUND)),
    Goal(Setting(PRICES), ("contradictions ≤ 0", "lead_missing ≤ 0", "variety ≥ 0.5", "answered ≥ 100")),
    Goal(
        Setting(BASKETBALL), ("wrong_winner ≤ 0", "wrong_figures ≤ 0", "story_missing ≤ 5", "answered ≥ 100")
    ),
    Goal(Setting(HOCKEY), ("wrong_winner ≤ 0", "bad_endings ≤ 0", "answered ≥ 100")),
)
ARCHIVES = {goal.setting.archive.name: goal.setting.archive for goal in GOALS}
