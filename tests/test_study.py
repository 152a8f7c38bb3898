"""The paper's experiments, on a scripted model and with scorers that only compare words."""

import csv
import math
from pathlib import Path

import pytest

from c3e import InputError, summarize
from evals.__main__ import main
from evals.ratings import agreement
from evals.records import RunFile
from evals.scorers.entailment import clauses
from evals.scorers.evidence import nearest
from evals.scorers.questions import overlap, phrases
from evals.scripted import Raw
from tests.evals_data import article, summary, write_data
from tests.test_evals import line_of

SOURCE, RIGHT, WRONG = article("Elm"), summary("Elm", True), summary("Elm", False)
STUDY = Path("runs/study")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, server, word_scorers):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("evals.measures.bootstrap.RESAMPLES", 20)
    write_data(Path("data"))


def compare(name, systems, *options):
    assert main(["compare", name, "--part=all", "--n=2", f"--systems={systems}", *options]) == 0


def section(title):
    assert main(["report", str(STUDY)]) == 0
    return (STUDY / "report.md").read_text().partition(f"{title}")[2].partition("##")[0]


def mend(call):
    return {"span": "90", "summary": call.section("summary").replace("90 trucks", "40 cars")}


def test_without_a_controller_the_critic_gets_the_draft(server):
    result = summarize(SOURCE, RIGHT, ["at most 20 words"], preset="paper", use_controller=False)
    assert (server.kinds, result.rounds[0].summary) == (["CriticCoT"], RIGHT)
    with pytest.raises(InputError, match="only the Controller can write"):
        summarize(SOURCE, use_controller=False)


def test_without_chain_of_thought_no_step_is_asked_for(server):
    source = f'{SOURCE}\n"trace_claims": is what the sign says.'
    result = summarize(source, WRONG, ["at most 20 words"], preset="paper", chain_of_thought=False)
    assert server.kinds == ["summary", "errors", "summary"]
    for call in server.calls:
        task = call.prompt.rpartition("</instructions>")[2]
        assert "step" not in task and call.section("source") == source
        assert task.count('\n"') == len(call.schema["properties"]) == len(call.schema["required"])
    assert [step.name for step in result.rounds[0].steps] == ["suggestions"]
    with pytest.raises(InputError, match="only the paper preset"):
        summarize(SOURCE, chain_of_thought=False)


def test_the_main_table_scores_each_system_on_the_same_drafts(server):
    server.script(
        "reason", lambda call: {"reason": "So.", "score": 2 if "90" in call.prompt else 5}
    )
    server.script("span", mend)
    compare("defacto", "compedit-style,editorspan-style")
    compare("defacto", "paper", "--n=4")
    table = section("DeFacto: main table")
    lines = {name: line_of(table, name) for name in ("unedited draft", "editorspan-style", "paper")}
    assert [line["n"] for line in lines.values()] == ["2"] * 3
    assert [line["Repaired"] for line in lines.values()] == ["0.0", "100.0", "0.0"]
    assert lines["unedited draft"]["QA"] == "87.5"  # 6 of 8 words, and 8 of 8
    assert lines["editorspan-style"]["QA"] == line_of(table, "human edit")["QA"] == "100.0"
    assert lines["editorspan-style"]["Calls"] == "2.0"
    (deletion,) = [call for call in server.calls if call.kind == "summary"]
    assert "not in the source: 90." in deletion.prompt


def test_a_row_with_an_error_is_scored_on_what_it_delivered(server):
    server.script("reason", {"reason": "So.", "score": 2}, Raw(status=400))
    server.script("span", mend)
    compare("defacto", "editorspan-style")
    line = line_of(section("main table"), "editorspan-style")
    assert (line["Errors"], line["Repaired"], line["Unchanged"]) == ("2", "100.0", "100.0")


def test_rounds_ablations_and_models(server):
    mended = {"locate_errors": "A.", "choose_strategy": "B."}
    server.script("EditorCoT", lambda call: mended | mend(call))
    compare("defacto", "paper,paper-critic-only")
    compare("defacto", "paper", "--model=openai:other")
    report = section("by round")
    assert [line_of(report, n)["QA"] for n in "015"] == ["87.5", "100.0", "100.0"]
    assert [line_of(report, n)["Edited"] for n in "012"] == ["0.0", "50.0", "0.0"]
    report = (STUDY / "report.md").read_text()
    assert line_of(report, "paper-critic-only")["Repaired"] == "0.0"
    assert "| paper | openai:other | 2 |" in report.partition("paper by model")[2]


def test_kinds_are_graded_and_plotted(server):
    server.script("reason", {"reason": "So.", "grade": 4})
    compare("frank", "grounded", "--judge=openai:judge")
    kinds = section("adherence by kind")
    assert "| length | grounded | 1 | 5.00" in kinds and "| tone | grounded | 1 | 4.00" in kinds
    for name in ("by-round", "by-kind", "quality-cost"):
        assert (STUDY / f"{name}.png").read_bytes().startswith(b"\x89PNG")


def test_a_second_run_repeats_nothing(server):
    compare("defacto", "paper")
    server.calls.clear()
    compare("defacto", "paper")
    (file,) = STUDY.glob("*.jsonl")
    assert (server.calls, len(RunFile.read(file).rows)) == ([], 2)


def test_agreement_stands_beside_the_stored_scores(capsys):
    assert main(["agreement", "--part=all"]) == 0
    both = capsys.readouterr().out.partition("both")[2]
    assert line_of(both, "QA")["AUC"] == line_of(both, "FactCC, as stored")["AUC"] == "100.0"
    assert [line_of(both, "DAE, as stored")[name] for name in ("n", "AUC")] == ["28", "0.0"]


@pytest.fixture
def sheet():
    compare("defacto", "paper")
    assert main(["ratings", str(STUDY), "--export=sheet.csv"]) == 0
    with Path("sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def fill(name, rows, low, encoding="utf-8", delimiter=","):
    with Path(name).open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(row | {"factuality": low if "90" in row["summary"] else 5} for row in rows)


def test_the_sheet_is_blind_and_comes_back_as_means(sheet, capsys):
    assert len(sheet) == 3  # two drafts and a correction: the same text is rated once
    assert "paper" not in Path("sheet.csv").read_text("utf-8")
    assert main(["ratings", str(STUDY), "--export=sheet.csv"]) == 2
    fill("a.csv", sheet, 1.0)
    fill("b.csv", sheet[::-1], 3, "utf-16", ";")
    capsys.readouterr()
    assert main(["ratings", str(STUDY), "--read", "a.csv", "b.csv"]) == 0
    out = capsys.readouterr().out
    assert [line_of(out, name)["Factuality"] for name in ("paper", "human edit")] == [
        "3.50",
        "5.00",
    ]
    assert line_of(out, "factuality")["Same"] == "67%"


@pytest.mark.parametrize(("low", "message"), [(6, "1 to 5"), ("good", "1 to 5"), (2.5, "1 to 5")])
def test_a_bad_rating_is_named(sheet, capsys, low, message):
    fill("a.csv", sheet, low)
    assert main(["ratings", str(STUDY), "--read", "a.csv"]) == 2
    assert message in capsys.readouterr().err


def test_weighted_kappa():
    """One less the observed squared distance, 1/3, over that expected by chance."""
    cells = agreement({"a": 1, "b": 3, "c": 4, "d": 2}, {"a": 2, "b": 3, "c": 4})
    by_chance = sum((x - y) ** 2 for x in (1, 3, 4) for y in (2, 3, 4)) / 9
    assert cells == {"n": "3", "Same": "67%", "Weighted kappa": f"{1 - 1 / 3 / by_chance:.2f}"}
    assert agreement({"a": 5}, {"a": 5})["Weighted kappa"] == "-"


def test_clauses():
    text = "On Monday, the ferry carried 1,200 cars after the storm had passed, he said."
    assert clauses(text) == [
        "On Monday, the ferry carried 1,200 cars",
        "after the storm had passed, he said.",
    ]
    assert clauses("Yes.") == ["Yes."]


def test_phrases_and_their_overlap():
    assert phrases("The old ferry, with Mara Quill on it, costs $4.5m.") == [
        "costs $4.5m",
        "Mara Quill",
        "old ferry",
    ]
    assert math.isclose(overlap("The red boats", "red ferry boats home"), 2 / 3)
    assert overlap("", "the") == 0
    assert overlap("$28.4 million", "$18.4 million") == 0.5


def test_the_nearest_sentences_keep_their_order():
    assert (
        nearest("Cats nap. Dogs bark.Owls hunt mice.", "Owls hunt cats.", 4)
        == "Cats nap. Owls hunt mice."
    )
