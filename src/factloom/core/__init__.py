"""Facts, templates, conditions, results and errors: the words that every layer shares."""
