"""The numbers that steer the ranker: the paper's own, and those that change texts when they are moved."""

# The paper's k (section 3.2).
MOST_CLUSTERS = 100
# Centres with at least this cosine are one unit. The paper has a person merge them.
SAME_UNIT = 0.85
# What a sentence says tells more of its unit than the words that it takes, by this ratio.
WORD_WEIGHT = 0.5

# A query's candidates: the paper's ten nearest (3.4), and distant ones, so that the ranker meets bad ones.
NEAREST, DISTANT = 10, 6
# SVM-rank divides its cost by the number of queries, so the paper's "cost set to total queries" is 1.
COST = 1.0
# A prior p enters as log(1 + p / PRIOR_FLOOR). Most are far below 1, and would else all look like 0.
PRIOR_FLOOR = 0.01

# Two values can stand in each other's slots if the words around them have at least this cosine.
ALIKE_VALUES = 0.8
