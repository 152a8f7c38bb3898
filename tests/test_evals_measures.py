"""The measures, against values worked out on paper or by another library."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import pearsonr
from sklearn import metrics
from sklearn.linear_model import LinearRegression

from evals.extended.constraints import Constraint, length
from evals.markdown import figure
from evals.measures import detection
from evals.measures.bertscore import bertscore, greedy_f1
from evals.measures.bootstrap import Sample, interval
from evals.measures.content import lead, rouge
from evals.measures.repair import bad_words, invented, kept, repaired

SOURCE = "The Orla ferry carried 1,200 cars across the sound in March."
DRAFT = "The Orla ferry carried 900 trucks in March."
CORRECTION = "The Orla ferry carried 1,200 cars in March."


def test_detection_on_a_worked_example():
    consistent = np.array([1, 1, 1, 0, 0])
    passed = np.array([1, 0, 0, 0, 1])
    assert detection.recall(consistent, passed) == pytest.approx(1 / 2)
    assert detection.precision(consistent, passed) == pytest.approx(1 / 3)
    assert detection.balanced_accuracy(consistent, passed) == pytest.approx(5 / 12)
    # Of six pairs, four are in order and one is tied.
    assert detection.auc(consistent, np.array([0.9, 0.4, 0.2, 0.1, 0.4])) == pytest.approx(4.5 / 6)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(0, 10_000))
def test_detection_agrees_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    consistent, passed = random.integers(2, size=(2, 40))
    human, score, system = random.integers(4, size=(3, 40))
    for ours, theirs in [
        (detection.balanced_accuracy, metrics.balanced_accuracy_score),
        (detection.precision, metrics.precision_score),
        (detection.recall, metrics.recall_score),
    ]:
        assert ours(consistent, passed) == pytest.approx(theirs(1 - consistent, 1 - passed))
    auc = metrics.roc_auc_score(consistent, score)
    assert detection.auc(consistent, score) == pytest.approx(auc)
    systems = np.eye(4)[system]
    residuals = [v - LinearRegression().fit(systems, v).predict(systems) for v in (human, score)]
    partial = detection.partial_correlation(human, score, system)
    assert partial == pytest.approx(pearsonr(*residuals)[0])


def test_an_undefined_measure_is_not_a_number():
    ones = np.ones(3)
    for measure in (detection.balanced_accuracy, detection.precision, detection.auc):
        assert np.isnan(measure(ones, ones))
    assert np.isnan(detection.partial_correlation(np.arange(3), ones, ones))
    assert figure(Sample([], []).mean("x")) == "-"


def test_the_interval_is_near_the_binomial_one():
    sample = Sample([{"x": i % 2} for i in range(100)], [str(i) for i in range(100)])
    assert sample.mean("x")[0] == 0.5
    assert interval(sample.mean("x")) == pytest.approx((0.402, 0.598), abs=0.02)


def test_the_interval_resamples_sources_not_rows():
    rows = [{"x": i % 2} for i in range(100)]
    assert figure(Sample(rows, ["a", "b"] * 50).mean("x")) == "50.0 [0.0, 100.0]"
    assert figure(Sample(rows, ["a"] * 100).mean("x")) == "50.0"


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (CORRECTION, True),
        (DRAFT, False),
        ("The Orla ferry carried trucks in March.", True),  # half of the bad words are gone
        ("The Orla ferry carried cars.", True),  # three of the four good words remain
        ("The ferry carried cars.", False),
        ("The Orla ferry carried 1200 cars in March.", True),
        ("The Orla ferry carried 200 cars in March.", False),
        ("The Orla ferry carried cars to Bergen in March.", False),
    ],
)
def test_repaired(output, expected):
    assert repaired(SOURCE, DRAFT, CORRECTION, output) is expected


def test_bad_invented_and_kept_words():
    assert bad_words(DRAFT, CORRECTION) == {"900", "trucks"}
    assert invented(SOURCE, DRAFT, "However, Ferry 7 sank near Bergen.") == {"7", "bergen"}
    assert kept(DRAFT, "A ferry carried TRUCKS.") == 3 / 6


def test_rouge():
    scores = rouge("red boats sail home", "home red boat")
    assert scores == pytest.approx({"ROUGE-1": 6 / 7, "ROUGE-2": 2 / 5, "ROUGE-L": 4 / 7})


def test_the_lead_is_as_long_as_the_summary():
    assert lead("It rained.Then it stopped. We left.", "a b c d") == "It rained. Then it"


def test_greedy_matching():
    edge = [0, 0, 1]
    summary = np.array([edge, [2, 0, 0], edge])
    reference = np.array([edge, [1, 0, 0], [3, 4, 0], edge])
    assert greedy_f1(summary, reference) == pytest.approx(2 * 0.8 / 1.8)  # P = 1, R = (1 + 0.6) / 2


@pytest.mark.slow
def test_bertscore_matches_its_authors_package():
    """bert-score 0.3.13 gives this value once its tokenizer adds the leading space."""
    texts = "Bananas are yellow.", "The ferry service will end in May."
    assert bertscore(*texts, "FacebookAI/roberta-base") == pytest.approx(0.8489, abs=1e-3)


@pytest.mark.parametrize(
    ("text", "words", "sentences"),
    [
        ("Dr. Oru paid $3.50 - twice. She left.", 7, 2),
        ("the u.s. crew left . mr. oru stayed .", 7, 2),
        ("1. Boats sail.\n2. Well-fed gulls fly.", 5, 2),
        ("", 0, 0),
    ],
)
def test_counting(text, words, sentences):
    assert (length(text, "words"), length(text, "sentences")) == (words, sentences)


@pytest.mark.parametrize(
    ("words", "grade"), [(0, 1), (4, 1), (9, 3), (10, 5), (20, 5), (22, 3), (30, 2), (31, 1)]
)
def test_length_grades(words, grade):
    assert Constraint(kind="length", minimum=10, maximum=20).grade("word " * words) == grade


@pytest.mark.parametrize(
    ("text", "grade"),
    [("Boats party on the pier.", 5), ("Boats, pier, Art.", 3), ("Boat party.", 2), ("Art.", 1)],
)
def test_keyword_grades(text, grade):
    constraint = Constraint(kind="keywords", include=["boats", "pier"], exclude=["art"])
    assert constraint.grade(text) == grade
