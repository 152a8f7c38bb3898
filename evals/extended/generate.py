"""Give a summary instructions that a faithful summary of its article can meet."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from evals.data import Item
from evals.extended.constraints import KINDS, Constraint, Kind, Unit, length, mentions
from evals.extended.wording import instructions
from evals.measures.repair import content_words
from evals.records import Case

# None of these tones needs the news to be good or bad, and each suits each style.
_TONES = ("formal", "neutral", "sympathetic", "calm", "cautious", "warm", "serious")
_STYLES = (
    "in plain language that a ten-year-old could follow",
    "in short, simple sentences",
    "in the active voice throughout",
    "like a radio news bulletin",
    "like a briefing for a busy executive",
    "like a story, in the order that things happened",
)
_VIEWPOINTS = ("the people most affected", "a reporter speaking in the first person")
_NAME = r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)+\b(?![-'\u2019][A-Za-z]{2})"
_FILLER = frozenset(
    "added after asked called despite going including later pictured really saying scroll think "
    "video years".split()
)


def extend(item: Item, position: int, kinds: Sequence[Kind], seed: int) -> Case:
    """Successive positions lead with each kind in turn, alternately alone and combined."""
    random = Random(f"{seed}:{item.id}")
    lap, turn = divmod(position, len(kinds))
    others = [kind for kind in kinds if kind != kinds[turn]]
    extra = min(random.randint(1, 2), len(others)) if (lap + turn) % 2 else 0
    chosen = {kinds[turn], *random.sample(others, extra)}
    constraints: list[Constraint] = []
    # Keywords and length come last, to be fitted around the rest.
    for kind in (kind for kind in reversed(KINDS) if kind in chosen):
        if kind == "length":
            constraints.append(_length(item, bool(constraints), random))
        elif kind == "keywords":
            constraints += _keywords(item, " ".join(c.value for c in constraints), random)
        else:
            constraints.append(Constraint(kind=kind, value=random.choice(_values(kind, item))))
    return Case(item=item, constraints=constraints, instructions=instructions(constraints, random))


def _length(item: Item, combined: bool, random: Random) -> Constraint:
    options: list[tuple[Unit, int, int]] = [
        *(("words", 0, high) for high in (30, 40, 50)),
        ("characters", 0, 200),
        ("characters", 0, 280),
        ("sentences", 0, 2),
    ]
    if not combined:  # too tight to hold anything else
        options += [("words", 0, 15), ("words", 0, 20), ("sentences", 1, 1)]
    # A summary is never asked to be more than half as long as its article.
    if length(item.source, "words") >= 120:
        options += [("words", 30, 45), ("words", 40, 60), ("sentences", 2, 2), ("sentences", 3, 3)]
    limits = [Constraint(kind="length", unit=u, minimum=a, maximum=b) for u, a, b in options]
    return random.choice([limit for limit in limits if limit.grade(item.summary) < 5] or limits)


def _keywords(item: Item, needed: str, random: Random) -> list[Constraint]:
    """Words to add are in the article and not the draft; words to drop are in the draft."""
    common = _common_words(item.source)
    absent = [word for word in common if not mentions(item.summary, word)][:6] or common[:6]
    form = random.choice(["in", "out", "both"])
    include = random.sample(absent, min(random.randint(1, 2), len(absent)))
    free = [word for word in common if word not in include and not mentions(needed, word)]
    present = [word for word in free if mentions(item.summary, word)] or free[:6]
    exclude = random.sample(present, min(random.randint(1, 2), len(present)))
    if form == "in":
        exclude = []
    elif form == "out" and exclude:
        include = []
    return [Constraint(kind="keywords", include=include, exclude=exclude)] if common else []


def _values(kind: Kind, item: Item) -> Sequence[str]:
    if kind == "focus":
        names = [name for name, times in _names(item.source, _NAME).most_common(3) if times > 1]
        topics = [f"what the article says about {name}" for name in names]
        return [*topics, "what led up to the events", "what the people involved said or did"]
    if kind == "perspective":
        speakers = _names(item.source, rf"{_NAME}(?= (?:said|says|told)\b)")
        return [*speakers][:2] or _VIEWPOINTS
    return _TONES if kind == "tone" else _STYLES


def _names(article: str, pattern: str) -> Counter[str]:
    """Runs of capitalised words, less those that begin with a word that is also in lower case."""
    lower = set(re.findall(r"\b[a-z]+\b", article))
    runs = ((run, run.split()[0].lower()) for run in re.findall(pattern, article))
    return Counter(run for run, first in runs if content_words(first) and first not in lower)


def _common_words(article: str) -> list[str]:
    """Lower-case content words, the most frequent first. Unlike names, they have synonyms."""
    allowed = content_words(article) - _FILLER
    words = re.findall(r"(?<![\w'\u2019-])[a-z]{5,}(?![\w'\u2019-])", article)
    return [word for word, _ in Counter(words).most_common() if word in allowed]
