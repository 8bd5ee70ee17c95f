import pytest

from factloom.archive.syntax import fetching
from factloom.archive.syntax.parser import require_parser
from factloom.archive.syntax.parsing import parse_batch
from factloom.languages import language_for


@pytest.fixture
def downloads(monkeypatch, tmp_path):
    """Stands in for the network: each download raises the next error of the list, and then one succeeds."""
    errors = []

    async def download(pipeline, scratch):
        if errors:
            raise errors.pop(0)
        (folder := scratch / f"{pipeline.name}-3.8.0").mkdir()
        return folder

    monkeypatch.setattr(fetching, "_download", download)
    monkeypatch.setattr(fetching, "_PAUSES", (0, 0, 0))
    monkeypatch.setenv("FACTLOOM_CACHE", str(tmp_path))
    return errors


def test_a_download_is_tried_again(downloads, tmp_path):
    downloads += [OSError("connection reset")] * 2
    folder = fetching.fetch(language_for("sl").pipeline, tmp_path)
    assert list(tmp_path.iterdir()) == [folder] == [tmp_path / "sl_core_news_sm-3.8.0"]


def test_a_download_that_keeps_failing_says_why_and_leaves_nothing(downloads, tmp_path):
    downloads += [OSError("connection reset")] * 3
    with pytest.raises(fetching.NoParserError, match="fetch sl_core_news_sm failed: connection reset"):
        require_parser(language_for("sl"))
    assert not list(tmp_path.iterdir())


def test_the_smallest_size_that_the_channel_lists_is_taken():
    pipeline = language_for("sl").pipeline
    large, medium, small = (fetching.Release(f"sl_core_news_{size}", "", b"") for size in ("lg", "md", "sm"))
    assert fetching.smallest(pipeline, [large, medium]) == medium
    assert fetching.smallest(pipeline, [large, small, medium]) == small
    with pytest.raises(fetching.NoParserError, match="lists sl_core_news_sm in no size"):
        fetching.smallest(pipeline, [])


def test_a_larger_size_in_the_cache_is_used_offline(downloads, tmp_path):
    import spacy

    spacy.blank("sl").to_disk(tmp_path / "sl_core_news_md-3.8.0")
    assert require_parser(language_for("sl"), offline=True).lang == "sl"


@pytest.mark.parametrize(
    ("code", "reason"), [("sl", "offline"), ("qqq", "knows none"), ("ja", "pip install sudachipy")]
)
def test_the_lack_of_a_parser_has_its_reason(downloads, code, reason):
    with pytest.raises(fetching.NoParserError, match=reason):
        require_parser(language_for(code), offline=True)


def test_a_node_has_the_features_that_must_agree(parser):
    one, many = parse_batch("en", [("The", "ferry", "leaves", "today"), ("The", "ferries", "left", "today")])
    assert (one[1].form, many[1].form) == ("Number=Sing", "Number=Plur")
    assert (one[2].form, many[2].form) == ("Number=Sing|Person=3|Tense=Pres", "Tense=Past")
