"""Find figures in text, however they are spelt."""

import re
from typing import NamedTuple

ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
).split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
).split()
_VALUES = {
    **{word: value for value, word in enumerate(ONES)},
    **{word: 10 * value for value, word in enumerate(TENS, 2)},
    **{word: value for value, word in enumerate(_ORDINALS, 1)},
    "thirtieth": 30,
    "dozen": 12,
}
_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_SUFFIXES = {"k": 1e3, "m": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9, "tn": 1e12}

_UNITS = "|".join(ONES[1:10] + _ORDINALS[:9])
_BELOW_100 = rf"(?:(?:{'|'.join(TENS)})[- ](?:{_UNITS})|{'|'.join(_VALUES)})\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_FIGURE = re.compile(
    rf"""(?=[$£€¥\d]|\b[adefnostz])  # fail early wherever no figure can start
    (?P<currency>[$£€¥]\ ?)?
    (?: (?<!\d)(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?!\d)
      | (?<!\d)(?P<digits>\d{{1,3}}(?:[,\u00a0\u202f]\d{{3}})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?)
        (?:(?:st|nd|rd|th)\b|[\s-]?(?P<scale>{_SCALE}|(?:{"|".join(_SUFFIXES)})\b))?
      | \b(?P<words>(?:{_BELOW_100}|a(?=\s+{_SCALE}))
        (?:\s+{_SCALE}(?:\s+(?:and\s+)?{_BELOW_100})?)*) )
    (?P<percent>\s?%|\s+per\s?cent\b)?""".replace("[- ]", r"[-\s]"),
    re.IGNORECASE | re.VERBOSE,
)
_YEAR_RANGE = re.compile(r"(?P<century>1[5-9]|20)(?P<start>\d\d)[-\u2013/](?P<end>\d\d)[^\d/-]?")
_HEDGE = re.compile(
    r"\b(?:(?P<above>over|more than|at least|above)|(?P<below>nearly|almost|under|up to|"
    r"(?:less|fewer) than)|about|around|roughly|approximately|some|close to|estimated)\s+$",
    re.IGNORECASE,
)


class Figure(NamedTuple):
    """`low` to `high` are the values that this figure is a fair way of stating."""

    text: str
    start: int
    end: int
    value: float
    low: float
    high: float
    unit: str  # a currency sign, "%", or nothing
    in_words: bool

    def states(self, other: "Figure") -> bool:
        units_agree = not (self.unit and other.unit) or self.unit == other.unit
        return units_agree and self.low <= other.value <= self.high


def find_figures(text: str) -> list[Figure]:
    return [_figure(match, text) for match in _FIGURE.finditer(text)]


def _figure(match: re.Match[str], text: str) -> Figure:
    slack = 0.0
    digits, before = match["digits"], text[max(0, match.start() - 16) : match.start()]
    if match["hour"]:  # 15:30 and 3.30pm are one figure
        value = (int(match["hour"]) % 12 or 12) + int(match["minute"]) / 100
    elif (year := _YEAR_RANGE.fullmatch(before[-5:] + text[match.start() : match.end() + 1])) and (
        year["end"] > year["start"]
    ):
        value = float(year["century"] + year["end"])
    elif digits:
        name = (match["scale"] or "").lower()
        scale = _SCALES.get(name) or _SUFFIXES.get(name, 1)
        value = float(re.sub(r"[^\d.]", "", digits)) * scale
        if scale > 1:  # "2.5 million" is a fair rounding of 2,480,000
            slack = 0.499 * scale / 10 ** len(digits.partition(".")[2][:12])
    else:
        value = read_words(match["words"])
    low, high = value - slack, value + slack
    hedge = _HEDGE.search(before)
    if hedge and not (1500 <= value <= 2100 and digits and len(digits) == 4):
        low = value if hedge["above"] else min(low, value * 0.88)
        high = value if hedge["below"] else max(high, value * (1.25 if hedge["above"] else 1.12))
    unit = "%" if match["percent"] else (match["currency"] or "").strip()
    low, high = low * (1 - 1e-12), high * (1 + 1e-12)
    return Figure(
        match[0], match.start(), match.end(), value, low, high, unit, bool(match["words"])
    )


def read_words(text: str) -> float:
    """A number that is spelt out."""
    total = group = 0.0
    for word in re.findall("[a-z]+", text.lower()):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        else:
            group += _VALUES.get(word, 0)
    return total + group
