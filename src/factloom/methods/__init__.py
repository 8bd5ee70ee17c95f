"""The ways to plan a text: one for each paper, and the default, which draws on both."""
