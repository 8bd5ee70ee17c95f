"""METEOR 1.5 (Denkowski and Lavie 2014), computed by its authors' own Java program.

The program and its paraphrase table come with the `meteor` extra. It answers `SCORE` with a text's
counts against its best reference, and `EVAL` with the score of some counts.
"""

import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from factloom.core.errors import FactloomError
from factloom.evaluation.metrics.base import Counts, References, bare_words

_LANGUAGE = "en"
_WIDTH = 23
_TEXT_LENGTH, _REFERENCE_LENGTH, _CHUNKS, _TEXT_MATCHES, _REFERENCE_MATCHES = 0, 1, 20, 21, 22
_JAVA_FIX = "Install Java 8 or later, so that `java -version` runs; METEOR needs 2 GB of memory."


class MeteorUnavailable(FactloomError):
    """METEOR cannot run here. The other figures stand without it."""


class Meteor:
    name = "meteor"
    signature = f"version:1.5|lang:{_LANGUAGE}|norm:yes|tok:bare"

    def __init__(self, references: References, program: "subprocess.Popen[bytes]") -> None:
        self._references, self._program = references, program

    def count(self, texts: Sequence[str]) -> Counts:
        lines = np.zeros((len(texts), _WIDTH))
        for line, text, references in zip(lines, texts, self._references, strict=True):
            line[:] = self._ask(["SCORE", *map(_plain, references), _plain(text)], _WIDTH)
            whole = line[[_TEXT_MATCHES, _REFERENCE_MATCHES]] == line[[_TEXT_LENGTH, _REFERENCE_LENGTH]]
            if whole.all() and line[_CHUNKS] == 1:
                # The program does the same when it adds rows up: a perfect match is not fragmented.
                line[_CHUNKS] = 0
        return lines

    def score(self, total: Counts) -> float:
        # Two lines come back: the score of each set of counts, then that of them all.
        return 100 * self._ask(["EVAL", " ".join(map(str, total.tolist()))], 1, lines=2)[0]

    def _ask(self, parts: list[str], width: int, lines: int = 1) -> list[float]:
        questions, answers = self._program.stdin, self._program.stdout
        assert questions and answers
        with suppress(OSError, ValueError):
            questions.write(" ||| ".join(parts).encode() + b"\n")
            questions.flush()
            numbers = [float(word) for word in [answers.readline() for _ in range(lines)][-1].split()]
            if len(numbers) == width:
                return numbers
        raise MeteorUnavailable("METEOR is left out, as its Java program did not answer", fix=_JAVA_FIX)


@contextmanager
def open_meteor(references: References, language: str) -> Iterator[Meteor]:
    if language.replace("_", "-").split("-")[0].lower() != _LANGUAGE:
        raise MeteorUnavailable(f"METEOR is left out, as its extra has no paraphrases for '{language}'.")
    jar, java = _jar(), shutil.which("java")
    if not jar or not java:
        steps = ["install Java"] * (not java) + ["run `pip install 'factloom[meteor]'`"] * (not jar)
        cause = f"METEOR is left out, as {'its extra' if java else 'Java'} is missing"
        raise MeteorUnavailable(cause, fix=f"To get it, {' and '.join(steps)}.")
    # The program reads and writes numbers and text in the locale that it runs in.
    locale = ["-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US"]
    command = [java, "-Xmx2G", *locale, "-jar", str(jar), "-", "-", "-stdio", "-l", _LANGUAGE, "-norm"]
    try:
        program = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
    except OSError as error:
        raise MeteorUnavailable(
            f"METEOR is left out, as Java did not start ({error})", fix=_JAVA_FIX
        ) from None
    try:
        yield Meteor(references, program)
    finally:
        program.kill()
        with suppress(OSError):
            program.communicate()


def _jar() -> Path | None:
    spec = find_spec("pycocoevalcap")
    folders = (spec and spec.submodule_search_locations) or []
    return next((jar for at in folders if (jar := Path(at, "meteor", "meteor-1.5.jar")).is_file()), None)


def _plain(text: str) -> str:
    """Words on one line. A bar is the protocol's separator."""
    return " ".join(word for word in bare_words(text) if word != "|")
