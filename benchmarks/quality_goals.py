"""The figures that factloom aims at on each corpus."""

import operator
from dataclasses import dataclass

from quality_runs import Archive, Figures

_SIGNS = {"≥": operator.ge, "≤": operator.le}


@dataclass(frozen=True)
class Goal:
    """`bounds` are such as "bleu ≥ 63". `says` begin the names of fields that texts should say."""

    archive: Archive
    bounds: tuple[str, ...]
    method: str = "auto"
    variety: float = 0
    says: tuple[str, ...] = ()

    def missed(self, figures: Figures) -> list[str]:
        parts = map(str.split, self.bounds)
        return [f"{name} {sign} {n}" for name, sign, n in parts if not _SIGNS[sign](figures[name], float(n))]


E2E, E2E_SMALL, SUCCESSION = Archive("e2e"), Archive("e2e", "train-300.csv"), Archive("succession")
WEBNLG = Archive("webnlg")

_CLEAN = ("answered ≥ 100", "leaks ≤ 0.2", "surface_faults ≤ 0.2")
_SOUND = ("answered ≥ 99", "surface_faults ≤ 1")

GOALS = (
    Goal(E2E, ("bleu ≥ 63", "slot_errors ≤ 0.1", "sentences ≤ 2.5", *_CLEAN[:2], "surface_faults ≤ 0")),
    Goal(E2E, ("bleu ≥ 55", "variety ≥ 0.8", "slot_errors ≤ 0.3", *_CLEAN), variety=1),
    Goal(E2E_SMALL, ("bleu ≥ 56", "slot_errors ≤ 0.5", *_CLEAN)),
    Goal(SUCCESSION, ("bleu ≥ 55", "values_lost ≤ 8", *_CLEAN)),
    Goal(SUCCESSION, ("bleu ≥ 45", "values_lost ≤ 25", "answered ≥ 90", "leaks ≤ 0"), method="chart"),
    Goal(WEBNLG, ("bleu ≥ 50", "values_lost ≤ 3", "leaks ≤ 1", *_SOUND)),
    Goal(Archive("webnlg-de", language="de"), ("values_lost ≤ 3", "leaks ≤ 2", *_SOUND)),
    Goal(Archive("tv"), ("bleu ≥ 41", "values_lost ≤ 1", "leaks ≤ 0.5", *_SOUND)),
    Goal(Archive("wind"), ("bleu ≥ 53", "values_lost ≤ 4", "leaks ≤ 0", "contradictions ≤ 1", *_SOUND)),
    Goal(
        Archive("weather"),
        ("bleu ≥ 42", "values_lost ≤ 25", "leaks ≤ 1", *_SOUND),
        says=("skyCover", "temperature", "windSpeed"),
    ),
    Goal(
        Archive("congress"),
        ("values_lost ≤ 25", "leaks ≤ 1", "contradictions ≤ 0", "years_missing ≤ 10", *_SOUND),
        says=("job", "state", "party"),
    ),
)
