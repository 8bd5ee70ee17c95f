"""The shares of a field's mentions that a word must have, for each thing that licensing asks of it."""

# It is the field's habit.
HABIT = 0.5
# It may stay even off the way from subject to value.
ALWAYS = 0.75
# Enough where its own figure predicts it, since it must leave room for its synonyms.
PREDICTED = 0.25
