"""The phrases that an English sentence can lose and stay a sentence."""

import re
from collections.abc import Iterator

from c3e.editing.edit import Edit
from c3e.text.words import STOP_WORDS, fold

_PREPOSITION = (
    "in|on|at|during|after|before|following|since|near|across|amid|despite|because of|due to|"
    "ahead of|as part of|with|for|from|by"
)
_AUXILIARY = r"is|are|was|were|has|have|had|will|would|can|could|may|might|must|should|did|does"
_JOINT = "and|but|while|which|who|whose|where|when|because|although|though|so that|as well as"
# Up to eight words with no sign of a verb or of another clause.
_WORD = rf"(?!(?:{_AUXILIARY}|{_JOINT}|that|to|as|[a-z]{{2,}}ed)\b)(?:[^\s,;:()]|(?<=\d),(?=\d))+?"
_NOUN_PHRASE = rf"{_WORD}(?:\s{_WORD}){{0,7}}?"
_STOP = r"[.!?][\"'\u201d\u2019]?$"
_OPTIONAL = [
    re.compile(pattern)
    for pattern in (
        r"\s\([^()]*\)",
        rf"\s(?:{_PREPOSITION})\s{_NOUN_PHRASE}(?=[,;:]\s|{_STOP})",
        # In mid-sentence, only a phrase that ends in a name or a figure has a clear end.
        rf"\s(?:{_PREPOSITION}|of)\s(?:{_WORD}\s){{0,3}}?[A-Z\d$£€][\w%.-]*"
        rf"(?=\s(?:{_PREPOSITION}|{_AUXILIARY}|{_JOINT})\s)",
        rf"\sof\s(?:the\s)?[A-Z][\w-]+(?:\s[A-Z][\w-]+)*(?={_STOP})",
        rf"(?:,?\s(?:{_JOINT}|after|before)|,\s(?:including|with|\w+ing))\s[^,]+?(?={_STOP})",
        rf",\s(?:who|which|whose|including|with|\w+ing)\s.+?(?={_STOP})",
        r",\s(?:who|which|whose|an?|including|aged|\d+)\b[^,]*,(?=\s(?!and\b|or\b))",
        rf"^(?i:{_PREPOSITION}|although|while)\s[^,]+,\s(?!\d)",
        r"\s(?:last|this|next)\s(?:week|month|year|season|summer|night)\b(?!['\u2019])",
        r",\s[^,]*\b(?:said|says?|suggests?|shows?|reports?|heard|announced)(?=\.$)",
    )
]
# Words that cannot end a sentence, and so tell that what followed them was not optional.
_NEEDS_MORE = re.compile(
    rf"\b(?:an?|the|of|to|and|or|but|that|than|be|been|being|{_AUXILIARY}|{_PREPOSITION}|as|about|"
    r"between|both|such|its|their|his|her|based|located|according|compared|focus(?:e[sd]|ing)?|"
    r"rel(?:y|ies|ied)|depends?|result(?:s|ed|ing)?|involved|interested|accused|charged|known|"
    r"responsible|calls?|called|calling|aimed|followed|caused|due|up|out|ranging|not|including|"
    r"because|one|some|most|front|part|ahead|connection|age|c[ao]mes?|put|led|made|set|take part)"
    r"\W*$",
    re.IGNORECASE,
)
_BEFORE_MODIFIER = re.compile(r"(?i)(?:\b(?:an?|the|former|its|their|his|her|new)|['\u2019]s) $")
_VERB = re.compile(rf"\b(?:{_AUXILIARY}|[a-z]{{2,}}(?:ed|[^s\W]s)|said|won|took|made)\b")
_TITLE = "Secretary|Minister|President|Governor|Senator|Mayor|Judge|Dr|Mrs?|Ms"
_START_OF_NAME = re.compile(rf"(?:(?<![\w-])(?!(?:{_TITLE}|The|An|In|On|At|But) )[A-Z][a-z]+ )+$")
_ROLE = re.compile(r"side|club|firm|giant|boss|coach|captain|star|\w+-back|\w{3,}(?<!aft)(?:er|or)")
# These end a name, and are none on their own.
_COMMON = re.compile(
    "Hall|House|Day|Festival|Club|Company|Museum|Station|Airport|"
    "County|City|Town|United|Cup|League|Games|Open|Park|Road|Street|Council|Party|Group|Bank|"
    "Hospital|University|School|Court|Stadium|Centre|Center|Service|Office|Union|Island|Association"
)


def cuts(sentence: str, suspect: Edit) -> list[Edit]:
    """Optional phrases that hold the suspect span, shortest first."""
    found = {*as_modifier(sentence, suspect), *_with_whole_name(sentence, suspect)}
    for pattern in _OPTIONAL:
        for start in range(suspect.start + 1):
            phrase = pattern.match(sentence, start)
            if phrase and phrase.end() >= suspect.end and _can_go(sentence, *phrase.span()):
                found.add(Edit(*phrase.span()))
    return sorted(found, key=lambda cut: (cut.end - cut.start, cut.start))


def as_modifier(sentence: str, suspect: Edit) -> Iterator[Edit]:
    """A first name before a surname, or words between an article and its noun."""
    head, tail = sentence[: suspect.start], sentence[suspect.end :]
    following = re.match(r"(?:-[a-z]+)* (\w[\w-]*)", tail)
    if not following or fold(following[1]) in STOP_WORDS or head[-1:] not in ("", " "):
        return
    end = suspect.end + following.start(1)
    if sentence[suspect.start].isupper() and following[1][0].isupper():
        # Out of the middle of a name, a word would leave a new name.
        earlier = _START_OF_NAME.search(head)
        if not _COMMON.fullmatch(following[1]):
            yield Edit(earlier.start() if earlier else len(head), end)
    elif _BEFORE_MODIFIER.search(head):
        maybe_a_verb = re.search(
            r"ed$|[^s]s$|^(?:grew|rose|fell|won|lost|said|took|made|led)$", following[1]
        )
        if not maybe_a_verb or sentence[suspect.start] in "$£€¥":
            yield Edit(suspect.start, end)


def _with_whole_name(sentence: str, suspect: Edit) -> Iterator[Edit]:
    """The name that the suspect is part of, as in "the X Cup final" or "X United striker Ruiz"."""
    for name in re.finditer(r"[A-Z]\w*(?:[ -][A-Z]\w*)*", sentence):
        if name.start() <= suspect.start and suspect.end <= name.end():
            role = re.compile(r" ([a-z-]+) (?=[A-Z])").match(sentence, name.end())
            if role and _ROLE.fullmatch(role[1]):
                article = re.search(r"\b(?:[Tt]he |[Ff]ormer )*$", sentence[: name.start()])
                yield Edit(article.start() if article else name.start(), role.end())
            else:
                yield from as_modifier(sentence, Edit(*name.span()))


def _can_go(sentence: str, start: int, end: int) -> bool:
    head, phrase = sentence[:start], sentence[start:end]
    if start and (_NEEDS_MORE.search(head) or head.endswith(",")):
        return False
    if re.match(r",? and ", phrase) and re.search(r"\b(?:between|both)\b|, [^,]{1,40}$", head):
        return False  # the last of a pair or of a list
    if phrase.startswith(",") and not phrase.endswith(",") and phrase.count(",") == 2:
        return False  # an aside, and then the rest of the main clause
    if end >= len(sentence) - 2 and not _VERB.search(head):
        return False
    rest = head + sentence[end:]
    return len(rest.split()) >= max(4, len(sentence.split()) * 0.4)
