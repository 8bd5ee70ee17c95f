"""From a row's facts to a text."""
