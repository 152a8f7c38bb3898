"""A question-answering scorer, after QAFactEval: does the source give the summary's answers?"""

import re
from collections import Counter
from itertools import groupby

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from evals.scorers.evidence import nearest
from evals.scorers.models import open_model, read_pairs

WRITER = "google/flan-t5-base"
READER = "deepset/roberta-base-squad2"

_ASK = 'Text: {sentence}\n\nWrite a question about the text whose answer is "{answer}".'
_MOST_QUESTIONS = 5
_CONTEXT_WORDS = 150
_LONGEST_ANSWER = 20
_SAME_ANSWER = 0.4


def question_scores(source: str, sentence: str) -> list[float]:
    """For each usable question, the overlap of the source's answer with the sentence's."""
    if not (wanted := phrases(sentence)):
        return []
    questions = _write(sentence, wanted)
    # A question counts only if the sentence itself answers it as intended.
    usable = {
        question: answer
        for question, answer, phrase in zip(
            questions, _read(questions, sentence), wanted, strict=True
        )
        if overlap(answer, phrase) >= _SAME_ANSWER
    }
    if not usable:
        return []
    answers = _read(list(usable), nearest(source, sentence, _CONTEXT_WORDS))
    return list(map(overlap, usable.values(), answers))


def phrases(sentence: str) -> list[str]:
    """Runs of content words stand in for noun chunks: figures and names first, then the longest."""
    tokens = re.findall(r"[$£€]?\w+(?:[-.,'\u2019]\w+)*%?|\S", sentence)
    runs = groupby(tokens, _is_content)
    found = dict.fromkeys(" ".join(run) for is_content, run in runs if is_content)
    ranked = sorted(found, key=lambda phrase: (not re.search(r"[A-Z\d]", phrase), -len(phrase)))
    return ranked[:_MOST_QUESTIONS]


def overlap(answer: str, other: str) -> float:
    """SQuAD's token F1."""
    ours, theirs = (
        Counter(re.sub(r"[^\w\s]|\b(?:an?|the)\b", "", text.lower()).split())
        for text in (answer, other)
    )
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())


def _is_content(token: str) -> bool:
    return any(map(str.isalnum, token)) and token.lower() not in ENGLISH_STOP_WORDS


def _write(sentence: str, answers: list[str]) -> list[str]:
    tokenizer, model = open_model("ForSeq2SeqLM", WRITER)
    prompts = [_ASK.format(sentence=sentence, answer=answer) for answer in answers]
    encoded = tokenizer(prompts, padding=True, truncation=True, return_tensors="pt")
    written = model.generate(**encoded.to(model.device), max_new_tokens=24)
    return list(tokenizer.batch_decode(written, skip_special_tokens=True))


def _read(questions: list[str], context: str) -> list[str]:
    """The likeliest span for each question; nothing where "no answer" is likelier."""
    pairs = [(question, context) for question in questions]
    encoded, output = read_pairs("ForQuestionAnswering", READER, pairs)
    answers = []
    for row, encoding in enumerate(encoded.encodings):
        starts, ends = output.start_logits[row].tolist(), output.end_logits[row].tolist()
        inside = [at for at, part in enumerate(encoding.sequence_ids) if part == 1]
        score, first, last = max(
            (starts[first] + ends[last], first, last)
            for at, first in enumerate(inside)
            for last in inside[at : at + _LONGEST_ANSWER]
        )
        span = context[encoding.offsets[first][0] : encoding.offsets[last][1]]
        answers.append(span if score > starts[0] + ends[0] else "")
    return answers
