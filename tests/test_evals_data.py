"""Loading, splitting, sampling, downloading, and the generated instructions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from c3e.errors import InputError
from evals import download
from evals.__main__ import main
from evals.data import SETS, Item, load
from evals.extended.constraints import KINDS, mentions
from evals.extended.generate import extend
from evals.sampling import balanced
from tests.evals_data import article, serving, summary, write_data

ITEM = Item(set="xsum", id="a", source=article("Elm"), summary=summary("Elm", 1), consistent=True)


@pytest.fixture
def data(tmp_path):
    return write_data(tmp_path / "data")


@pytest.mark.parametrize("name", SETS)
def test_each_set_is_read_and_no_source_is_in_two_parts(data, name):
    items = load(data, name)
    assert len({item.id for item in items}) == len(items) == 16
    assert all(item.consistent == ("40 cars" in item.summary) for item in items)
    parts = [{i.source for i in load(data, name, p)} for p in ("tuning", "reporting", "test")]
    assert sum(map(len, parts)) == len(set.union(*parts)) == 8
    assert parts[2] == {article("Hazel")}


@pytest.mark.parametrize(
    ("source", "part"), [("a", "reporting"), ("b", "tuning"), ("c", "tuning"), ("d", "reporting")]
)
def test_the_split_is_fixed(source, part):
    """`printf 0:a | sha256sum` gives the first byte."""
    assert ITEM.model_copy(update={"source": source}).part == part


def test_corrections(data):
    right = summary("Alder", True)
    assert [item.correction for item in load(data, "summedits")[:2]] == [None, right]
    assert right in [item.correction for item in load(data, "defacto")]
    assert load(data, "ragtruth")[1].correction == "The Alder ferry carried on Monday."


@pytest.mark.parametrize("name", SETS)
def test_missing_data_names_the_remedy(tmp_path, name):
    with pytest.raises(InputError, match="evals download"):
        load(tmp_path, name)


@pytest.mark.parametrize("content", [b"<html>", b"[{}]", b"7", b"\xff"])
def test_another_layout_is_refused(data, content):
    (data / "summedits/summedits_news.json").write_bytes(content)
    with pytest.raises(InputError, match="not in its publisher's layout"):
        load(data, "summedits")


def test_the_order_alternates_labels_and_depends_only_on_the_seed(data):
    items = load(data, "defacto")
    order = balanced(items, 0)
    assert [item.consistent for item in order] == [True, False] * 8
    assert order == balanced(items[::-1], 0) != balanced(items, 1)
    assert len(balanced(items[1:], 0)) == 15


def test_download_keeps_what_it_has_and_goes_on_after_a_failure(data, tmp_path, monkeypatch):
    asked, down = [], {"val.jsonl"}

    def answer(method, path, body):
        asked.append(name := path.rpartition("/")[2])
        if name in down:
            return 503, b"busy"
        return 200, next((file.read_bytes() for file in data.glob(f"*/{name}")), b"[]")

    command = ["download", "--data", str(tmp_path / "new")]
    with serving(answer) as url:
        monkeypatch.setattr(download, "HOST", url)
        assert main(command) == 2
        down.clear()
        assert main(command) == 0
    assert (asked.count("train.jsonl"), asked.count("val.jsonl")) == (1, 2)
    assert all(load(tmp_path / "new", name) == load(data, name) for name in SETS)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 999), st.integers(0, 23), st.sets(st.sampled_from(KINDS), min_size=1))
def test_instructions_can_be_met_and_say_what_is_stored(seed, position, kinds):
    case = extend(ITEM, position, sorted(kinds), seed)
    assert case == extend(ITEM, position, sorted(kinds), seed)
    wording = " ".join(case.instructions)
    assert case.constraints
    for c in case.constraints:
        assert c.kind in kinds
        assert c.value in wording
        assert all(mentions(ITEM.source, w) and mentions(wording, w) for w in c.include + c.exclude)
        needed = " ".join([*c.include, *(other.value for other in case.constraints)])
        assert not any(mentions(needed, word) for word in c.exclude)
        if c.kind == "length" and len(case.constraints) > 1:
            assert c.maximum >= {"words": 30, "sentences": 2, "characters": 200}[c.unit]


def test_twelve_positions_lead_with_each_kind_alone_and_combined():
    cases = [extend(ITEM, position, KINDS, 0) for position in range(12)]
    alone = [case.constraints[0].kind for case in cases if len(case.constraints) == 1]
    assert sorted(alone) == sorted(KINDS)
