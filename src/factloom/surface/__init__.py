"""From planned sentences to printed text."""
