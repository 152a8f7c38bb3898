"""Shorter forms of an English sentence that are still whole sentences."""

import re
from collections.abc import Iterator

from c3e.editing.fitting.reference import in_the_case_of

_VERB = (
    r"(?:is|was|are|were|has|have|had|will|would|can|said|says|told|won|took|made|[a-z]{2,}ed)\b"
)
_FINITE = re.compile(rf"\b{_VERB}")
_ASIDE = re.compile(
    r" ?\([^()]*\)| ?, (?:aged )?\d{1,3} ?,(?= [a-z])"
    rf"| ?, (?:who|which|whose) [^,]+ ?,(?= {_VERB})"
    rf"| [-\u2013\u2014] [^\u2013\u2014]+? [-\u2013\u2014](?= {_VERB})"
)
_APPOSITION = re.compile(rf"(?P<subject>[^,]+?) ?, (?P<aside>[^,]+), (?P<rest>{_VERB}(?! by).+)")
_SCENE = re.compile(
    r"(?:(?:on|in|at|last|earlier|later)\b[^,]{0,25}|(?:after|following|speaking|despite"
    r"|with)\b[^,]+)"
    r", (?P<rest>(?-i:[A-Z])[^,]+|(?:the|an?) [^,]+)",
    re.IGNORECASE,
)
_TAIL = re.compile(
    r" ?, (?:which|who|where|including|with|while|as|and (?:is|was|has|had|will|he|she|they|it)"
    r"|(?!accord|dur|pend|provid|assum|barr|depend|morn|even|noth|someth)[a-z]{3,}ing) "
    r"| (?:after|following|amid|despite|because|while|ahead of) | and (?:is|was|has|had|will) | ?; "
)
# Cutting after these leaves a phrase hanging, or drops what the rest depended on.
_DANGLING = re.compile(
    r"\b(?:an?|the|of|to|in|on|for|and|or|is|was|were|are|be|been|has|that|just|only|even|soon|such"
    r"|\w+ly|(?:second|minute|hour|day|week|month|year|moment|point)s?|long|named|look\w*|sought"
    r"|c[ao]mes?|said|says|happened|began|emerged|occurred|went|but|his|her|their)$"
    r"|^(?:when|while|after|before|if|as|although|though|because|since|with|despite)\b",
    re.IGNORECASE,
)
_QUALIFIED = re.compile(
    r"\b(?:not|never|if|unless|according to|reportedly|allegedly)\b|n't\b"
    r"|\b(?:said|says?|claim(?:s|ed)?|heard|told|reported|suggests?|believes?)\W*$",
    re.IGNORECASE,
)
_QUOTATION_MARK = re.compile(
    r"[\"\u201c\u201d\u2018`]|(?<!\w)'(?!s\b)|(?<=[^\ws])'|(?<=[^\Ws])'(?!\w)"
)
_FEWEST_WORDS = 5
_MOST_FORMS = 6


def shorter_forms(sentence: str) -> list[str]:
    """The sentence without its asides, or an opening or closing clause. Each needs verifying."""
    lean = _without_asides(sentence)
    forms = [lean, *_heads(lean), *_heads(sentence)]
    if (scene := _SCENE.fullmatch(lean)) and _FINITE.search(scene["rest"]):
        rest = in_the_case_of(sentence, scene["rest"])
        forms += [rest, *_heads(rest)]
    whole = [form for form in dict.fromkeys(forms) if len(form.split()) >= _FEWEST_WORDS]
    return [form for form in whole if form != sentence][:_MOST_FORMS]


def _without_asides(sentence: str) -> str:
    lean = _ASIDE.sub(lambda aside: aside[0] if _QUALIFIED.search(aside[0]) else "", sentence)
    parts = _APPOSITION.fullmatch(lean)
    if (
        parts
        and not (_FINITE.search(parts["subject"]) or _DANGLING.search(parts["subject"]))
        and not (_SCENE.match(lean) or _QUALIFIED.search(parts["aside"]))
        and not _QUOTATION_MARK.search(parts["subject"])
    ):
        return f"{parts['subject']} {parts['rest']}"
    return lean.strip()


def _heads(sentence: str) -> Iterator[str]:
    if _QUALIFIED.search(sentence):
        return
    for cut in _TAIL.finditer(sentence):
        head, tail = sentence[: cut.start()], sentence[cut.end() :]
        main_clause = re.split(r"\b(?:who|which|that|whose)\b", head)[0]
        is_in_quotation = len(_QUOTATION_MARK.findall(head)) % 2
        resumes = re.search(rf"[,-] {_VERB}", tail)
        if _FINITE.search(main_clause) and not (
            is_in_quotation or resumes or _DANGLING.search(head)
        ):
            yield head.rstrip(" ,-\u2013\u2014.") + (" ." if sentence.endswith(" .") else ".")
