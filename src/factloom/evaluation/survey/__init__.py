"""Both papers' human evaluations as a kit: blind sheets for people to fill in, and their answers counted.

Understandability and sentence preference follow Kondadadi, Howald and Schilder's section 4.3; the error
classes follow Varges and Mellish's section 6.4.
"""
