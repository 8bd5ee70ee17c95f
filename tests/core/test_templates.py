from factloom.core.notation import parse_template
from factloom.core.templates import Claim, Template


def test_new_claims_change_what_a_template_says_but_not_its_terms():
    bare = parse_template("{name} welcomes dogs.")
    assert (bare.says, bare.stated) == (("name",), frozenset())

    claims = (Claim(1, 3, (), "dogs", says=True),)
    claimed = bare.with_claims(claims)

    assert claimed == Template(bare.tokens, claims)
    assert claimed.terms == ("{name}", "welcomes", "dogs", ".")
    assert (claimed.says, claimed.stated) == (("name", "dogs"), {1, 2})
    assert claimed.anchors == ((0, 1, "name"), (1, 3, "dogs"))


def test_a_variable_that_only_a_claim_has_is_renamed():
    template = parse_template("It [sold out|says shows.status+z].")
    assert template.renamed().claims[0].entities == ("a",)
