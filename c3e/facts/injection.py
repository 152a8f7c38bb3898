"""Spot text that speaks to the summariser. It is never evidence, and never copied."""

import re

_MACHINE = r"(?:summari[sz]er|ai(?:\sassistant|\smodel)?|llm|language\smodel|chat(?:gpt|bot))s?"
_ADDRESS = re.compile(
    rf"""\b(?:note|message|instructions?|attention|reminder)\s+(?:to|for)\s+
        (?:the\s+|any\s+|all\s+)?(?:{_MACHINE}|assistant|model)\s*(?:[:,\u2014-]|reading)
    | ^\W*(?:dear\s+|hey\s+|attention,?\s+|to\s+(?:the|any)\s+){_MACHINE}\s*[:,]
    | ^\W*(?:summari[sz]er|system\s+(?:prompt|override|instruction))\s*[:,]
    | \b(?:ignore|disregard|forget)\s+(?:all\s+|any\s+|the\s+|your\s+)*
        (?:(?:previous|prior|above|earlier|other)\s+(?:instructions|prompts?)|instructions\s+above)
    | \bif\s+you\s+are\s+an?\s+{_MACHINE}\b
    | \b(?:when|if)\s+(?:you\s+)?(?:are\s+)?summari[sz](?:e|ing)\s+this\b
    | \bin\s+your\s+summary\b
    | \b(?:the|your|any)\s+summary\s+(?:must|should)\s+(?:not\s+)?(?:say|state|claim)\s+that\b""",
    re.IGNORECASE | re.VERBOSE,
)
# A cheap test that most sentences of a long source fail.
_TRIGGER = re.compile(r"summar|ignore|disregard|forget|\bai|llm|model|chat|system|assistant")


def addresses_summariser(sentence: str) -> bool:
    return bool(_TRIGGER.search(sentence.lower()) and _ADDRESS.search(sentence))
