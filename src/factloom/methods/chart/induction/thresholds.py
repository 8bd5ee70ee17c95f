"""The numbers that steer grammar induction. Each changes the grammar of some archive when it is moved."""

# Instances for each set of fields, and for each tag. With their near neighbours they fill a window.
ENOUGH_INSTANCES = 40
# A rule leans on words outside it if this share of its uses do. One stray use must not free it.
LEANING_SHARE = 0.75

# A parser's phrase of two values is doubted if the second has that neighbour in no more of its uses.
SELDOM_BESIDE = 0.15

# A field is tied to the one that completes it in this many rows, and this share of those that have both.
TIE_ROWS, TIE_SHARE = 2, 0.5
# A third field may join the first sooner if it does in this share of its chances.
SOONER_SHARE = 0.25

# A word names a field if this share of its uses are with that field.
NAMING_SHARE = 0.8
# A word is more likely to name the value straight after it: by this factor.
NEXT_VALUE_BIAS = 1.6
# It may also name any field that fits it this share as well as the best does.
RIVAL_SHARE = 0.5
# A field that is named in this share of its uses may never go unnamed.
NEVER_BARE_SHARE = 0.65

# A field lends its rules only to one that is this many times as rare. Any other has rules enough.
TIMES_AS_COMMON = 3
