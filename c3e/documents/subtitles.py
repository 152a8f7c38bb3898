"""VTT and SRT cues, rejoined into running speech with one block for each turn."""

import html
import re
from collections.abc import Iterator
from typing import Any

from c3e.errors import InputError
from c3e.text.sentences import speaker_of
from c3e.text.words import one_line

_VOICE = re.compile(r"<v(?:\.[\w.-]+)?[ \t]+([^<>\n]+)>")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>\n]*>|<[\d:.]+>|\{\\[^{}\n]*\}")
_NEW_TURN = re.compile(r">>+\s*|[-\u2013](?!\d)\s*")


def read_subtitles(text: str) -> str:
    turns: list[list[str]] = []
    speaker = ""
    for line in _lines(_cues(text.lstrip())):
        dash = _NEW_TURN.match(line)
        line = line[dash.end() :] if dash else line
        name = speaker_of(line)
        if name and name == speaker:
            turns[-1].append(line.partition(":")[2].strip())
        elif name or dash or not turns:
            turns.append([line])
            speaker = name
        else:
            turns[-1].append(line)
    return "\n\n".join(" ".join(turn) for turn in turns) + "\n"


def _cues(text: str) -> list[Any]:
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    kind = "vtt" if text.startswith("WEBVTT") else "srt"
    try:
        cues = webvtt.from_buffer(map(str.rstrip, text.split("\n")), format=kind).captions
    except (MalformedFileError, MalformedCaptionError):
        raise InputError("it is not valid VTT or SRT; rename it .txt to read it as it is") from None
    # The library skips a cue that it cannot parse, and its speech would be lost unnoticed.
    if len(cues) < len(re.findall(r"^ *\d\S* *-->", text, re.MULTILINE)):
        raise InputError("a cue's timing line is malformed; fix it, or rename the file .txt")
    return cues


def _lines(cues: list[Any]) -> Iterator[str]:
    """Each spoken line once: rolling captions open a cue with the last line of the one before."""
    shown: list[str] = []
    for cue in cues:
        marked = _VOICE.sub(lambda voice: f"\n{_name(voice[1])}: ", cue.raw_text)
        plain = html.unescape(_MARKUP.sub("", marked))
        lines = [line for line in map(one_line, plain.split("\n")) if line]
        rolled = lines[:1] == shown[-1:] and (len(lines) > 1 or _is_a_flash(cue))
        yield from lines[1:] if rolled else lines
        shown = lines or shown


def _name(voice: str) -> str:
    """In the form that marks a speaker downstream: "lee, ana (Sales)" becomes "Lee Ana Sales"."""
    parts = re.findall(r"\w[\w.'\u2019-]*", html.unescape(voice))[:4]
    name = " ".join(part[0].upper() + part[1:] for part in parts)
    return name if name[:1].isalpha() else f"Speaker {name}"


def _is_a_flash(cue: Any) -> bool:
    """Too brief to be speech: it only holds a line on screen while the captions scroll."""
    start, end = (
        ((t.hours * 60 + t.minutes) * 60 + t.seconds) * 1000 + t.milliseconds
        for t in (cue.start_time, cue.end_time)
    )
    return bool(end - start < 50)
