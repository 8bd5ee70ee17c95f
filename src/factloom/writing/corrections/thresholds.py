"""The numbers that steer how a correction is read and reused. One text is too little to learn them from."""

# Finding values.

# A number below this turns up in a text by chance, so only its best mention is taken for the row's.
COMMON = 100
# Above this, a figure may have lost whole digits: "£312k".
COARSE_FROM = 1000
# How much a word of a field's name counts at each place before its figure, and after it, where units stand.
WEIGHTS_BEFORE, WEIGHTS_AFTER = (1 / 1.5, 1 / 2.5, 1 / 3.5), (1.0, 0.5)
# A field whose name fits a figure nearly as well as the best does is still in the running.
AS_WELL = 0.7

# Reading words.

# Tokens from a word to its denial: "no dogs", "dogs are sadly not allowed".
DENIAL_REACH = 4
# Tokens from a word of direction to its figure: "fell by 2%", "2 per cent higher".
BEFORE_FIGURE, AFTER_FIGURE = 2, 3
# Shorter words only happen to end as a superlative does.
SHORTEST_SUPERLATIVE = 4

# Planning.

# Sentences that share less than this are built differently, and their parts would not fit together.
ALIKE = 0.5
# How many of the latest sentences on the same fields are mixed. The work grows with its square.
MIXED = 12
# How many corrections are tried as a row's pattern, should bans or formats rule the best ones out.
TRIED = 3
