"""Hold a text against its row. `reader` serves the read-back too; `checker` takes any text.

Generating imports the reader alone, so that it does not wait for the aligner.
"""

from factloom.proof.check.verdicts import Finding, Verdict

__all__ = ["Finding", "Verdict"]
