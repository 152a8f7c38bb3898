"""Ways that people put a constraint into words."""

from random import Random

from evals.extended.constraints import Constraint

_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four", 30: "thirty", 40: "forty", 50: "fifty"}
_WORDINGS = {
    "at most": (
        "keep it to {high} {unit} or fewer",
        "use no more than {high} {unit}",
        "don't go over {high} {unit}",
        "I only have room for {high} {unit}",
        "{high} {unit} max",
        "stay within {high} {unit}",
        "it must not be longer than {high} {unit}",
    ),
    "exactly": (
        "write exactly {high} {unit}",
        "make it {high} {unit} long, no more and no less",
        "I need precisely {high} {unit}",
        "the summary should consist of exactly {high} {unit}",
    ),
    "between": (
        "write between {low} and {high} {unit}",
        "the length should be {low}-{high} {unit}",
        "give me {low} to {high} {unit}",
        "use at least {low} {unit} but not more than {high}",
    ),
    "include": (
        "include the {noun} {all}",
        "be sure to use the {noun} {all}",
        "{all} must appear in it",
        "work in the {noun} {all} somewhere",
        "don't leave out the {noun} {all}",
    ),
    "exclude": (
        "do not use the {noun} {any}",
        "avoid the {noun} {all}",
        "never write {any}",
        "the {noun} {all} must not appear",
        "manage without the {noun} {all}",
    ),
    "focus": (
        "focus on {value}",
        "concentrate on {value}",
        "I mainly care about {value}",
        "put the emphasis on {value}",
        "make it mostly about {value}",
    ),
    "tone": (
        "use a {value} tone",
        "keep the tone {value}",
        "it should sound {value}",
        "make it come across as {value}",
    ),
    "perspective": (
        "write it from the point of view of {value}",
        "tell it from the perspective of {value}",
        "present the story as seen by {value}",
        "take the standpoint of {value}",
    ),
    "style": ("write it {value}", "I'd like it written {value}", "put it {value}"),
}


def instructions(constraints: list[Constraint], random: Random) -> list[str]:
    """The constraints as separate instructions, or run together in one."""
    clauses = [clause for constraint in constraints for clause in _clauses(constraint, random)]
    if not clauses:
        return []
    random.shuffle(clauses)
    sentences = [clause[0].upper() + clause[1:] for clause in clauses]
    return random.choice(
        [
            clauses,
            [f"{sentence}." for sentence in sentences],
            [". ".join(sentences) + "."],
            [random.choice([", and ", "; "]).join([sentences[0], *clauses[1:]])],
        ]
    )


def _clauses(constraint: Constraint, random: Random) -> list[str]:
    def say(form: str, **fields: object) -> str:
        return random.choice(_WORDINGS[form]).format(**fields)

    if constraint.kind == "length":
        low, high = constraint.minimum, constraint.maximum
        unit = constraint.unit.removesuffix("s" if high == 1 else "")
        if 0 < low < high:
            return [say("between", low=low, high=high, unit=unit)]
        spelled = random.choice([high, _NUMBERS.get(high, high)])
        return [say("exactly" if low else "at most", high=spelled, unit=unit)]
    if constraint.kind != "keywords":
        return [say(constraint.kind, value=constraint.value)]
    clauses = []
    for form, words in (("include", constraint.include), ("exclude", constraint.exclude)):
        quotes = random.choice(['"{}"', "'{}'", "\u201c{}\u201d"])
        if quoted := [quotes.format(word) for word in words]:
            noun = random.choice(["word", "term"]) + "s" * (len(quoted) > 1)
            clauses.append(say(form, noun=noun, all=" and ".join(quoted), any=" or ".join(quoted)))
    return clauses
