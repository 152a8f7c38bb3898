"""Keep a model's remarks about its work out of the summary."""

import re

_PREFACE = re.compile(
    r"""\A(?:(?:sure|certainly|of\ course|okay)\b[!,.]?\s*)?
    (?:here(?:\ is|\ are|['\u2019]s)\b[^:\n]{0,80}\b(?:summary|sentence|version|text)\b[^:\n]{0,80}:
      | \**(?:the\ )?(?:(?:corrected|revised|edited|rewritten|updated|final|new)\ )?
        (?:summary|sentence)(?:\ is)?:\**)\s*""",
    re.IGNORECASE | re.VERBOSE,
)
# Anchored at the start of a line: a summary may well report that "no changes were needed".
_REMARK = re.compile(
    r"""^\W*(?:note:\s*)?(?:
      (?:there\ (?:is|are)\ )?no\ (?:further\ )?(?:changes?|edits?|corrections?)
        (?:\ (?:is|are|was|were))?\ (?:needed|necessary|required|made)(?:\W*$|[.;,:])
    | (?:the|this)\ (?:(?:original|corrected|revised|given)\ )?(?:summary|sentence)\ is
        \ (?:already\ |now\ )?(?:accurate|correct|consistent|fine|supported|unchanged|incorrect)
    | I['\u2019]m\ sorry,\ but | as\ an\ AI\b
    | I\ (?:cannot|can['\u2019]t|am\ unable\ to)\ (?:help|assist|summari[sz]e|provide|comply)
    | I(?:\ have|['\u2019]ve)?\ (?:corrected|revised|rewritten|edited)\ the\ (?:summary|sentence)
    | the\ source\ (?:does\ not|doesn['\u2019]t)\ (?:say|mention|support|state))
    | \A\W*(?:none|n/a|unchanged|no\ changes?)\W*\Z""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_TAG = re.compile(r"[<{]/?(?:summary|source)[>}]")


def without_commentary(reply: str) -> str:
    """The text itself, less any preface. Raises `ValueError` if it is a remark or empty."""
    text = _PREFACE.sub("", _TAG.sub("", reply).strip())
    if _REMARK.search(text) or not any(character.isalnum() for character in text):
        raise ValueError("it was a remark, not the text asked for")
    return text
