"""Tiny evaluations through the real graph. The model is scripted, so the figures are known."""

import json
import re
import uuid
from types import SimpleNamespace

import pytest
from langchain_core.tracers.langchain import wait_for_all_tracers
from langsmith.utils import get_env_var

from c3e.result import Claim, ControlResult, Result
from evals import edit, instruct
from evals.__main__ import main
from evals.data import Item
from evals.extended.constraints import Constraint
from evals.extended.report import content_table, falsely_met
from evals.measures.detection import consistency_score
from evals.records import Case, Row, RunFile
from evals.scripted import Raw, judge_by_words
from tests.evals_data import article, serving, summary, write_data


@pytest.fixture
def lab(tmp_path, server):
    out = tmp_path / "run.jsonl"
    shared = ["--data", str(write_data(tmp_path / "data")), "--part", "all", "--out", str(out)]
    return SimpleNamespace(
        out=out,
        run=lambda command, *options: main([command, *shared, *options]),
        rows=lambda: list(RunFile.read(out).rows.values()),
        line=lambda name: line_of(out.with_suffix(".md").read_text(), name),
    )


def line_of(markdown, name):
    """The cells of the first line with that name, by column and without their intervals."""
    for block in markdown.split("\n\n"):
        lines = [re.sub(r" \[.*?\]", "", line)[2:-2].split(" | ") for line in block.splitlines()]
        for line in lines:
            if line[0] == name:
                return dict(zip(lines[0], line, strict=True))
    raise AssertionError(f"no line {name} in {markdown}")


def row_with(output, consistent=False, constraints=(), **result):
    item = Item(
        set="defacto",
        id=output,
        source=article("Elm"),
        summary=summary("Elm", consistent),
        consistent=consistent,
        correction=None if consistent else summary("Elm", True),
    )
    usage = SimpleNamespace(calls=1, input_tokens=1, output_tokens=1, seconds=1)
    result = Result.model_construct(summary=output, status="passed", usage=usage, **result)
    return Row(case=Case(item=item, constraints=constraints), code="0", result=result)


def test_check(lab, server, capsys):
    def judge(call):
        """Wrong about the true summary of Birch, and right about the rest."""
        reply = judge_by_words(call)
        if "Birch" in call.prompt:
            reply["verdicts"][0]["verdict"] = "contradicted"
        return reply

    server.script("judge", judge)
    assert lab.run("check", "--sets", "defacto", "--n", "16") == 0
    line = lab.line("defacto")
    assert [line[name] for name in ("Precision", "Recall")] == ["88.9", "100.0"]
    assert line["Balanced accuracy"] == line["AUC"] == "93.8"
    assert (line["Consistent"], line["Faulty"], line["Errors"]) == ("8", "8", "0")
    assert lab.line("do nothing (pass all), mean")["Balanced accuracy"] == "50.0"
    capsys.readouterr()
    assert main(["failures", str(lab.out)]) == 0
    assert "Birch1: a consistent summary came back failed" in capsys.readouterr().out


def test_a_killed_run_is_balanced_has_a_table_and_goes_on(lab, server):
    sets = ["--sets", "xsum,defacto"]
    assert lab.run("check", *sets, "--n", "3") == 0
    keys = [row.case.key for row in lab.rows()]
    lines = lab.out.read_bytes().splitlines(keepends=True)
    lab.out.write_bytes(b"".join(lines[:5]) + lines[5][:40])
    server.calls.clear()
    assert main(["table", str(lab.out)]) == 0
    assert {lab.line(s)[n] for s in ("xsum", "defacto") for n in ("Consistent", "Faulty")} == {"1"}
    assert not server.calls
    assert lab.run("check", *sets, "--n", "4") == 0
    assert [row.case.key for row in lab.rows()][:6] == keys
    assert len(lab.out.read_bytes().splitlines()) == 1 + 8


@pytest.mark.parametrize("options", [["--seed", "1"], ["--preset", "paper"], ["--part", "test"]])
def test_other_settings_are_refused(lab, capsys, options):
    lab.run("check", "--sets", "xsum", "--n", "1")
    before = lab.out.read_bytes()
    assert lab.run("check", *options) == 2
    assert f"was made with {options[0][2:]}" in capsys.readouterr().err
    assert lab.out.read_bytes() == before


def test_other_data_and_other_files_are_refused(lab):
    lab.run("check", "--sets", "xsum", "--n", "1")
    for content in (lab.out.read_bytes().replace(b"Mara", b"Nora"), b"my notes"):
        lab.out.write_bytes(content)
        assert lab.run("check") == 2
        assert lab.out.read_bytes() == content


def test_an_error_is_counted_and_can_be_retried(lab, server):
    command = ["check", "--sets", "xsum", "--n", "4"]
    server.script("judge", Raw(status=401), Raw(status=400), judge_by_words)
    assert (lab.run(*command), lab.rows()) == (3, [])
    assert (lab.run(*command), len(lab.rows())) == (0, 4)
    assert (lab.run(*command), lab.line("xsum")["Errors"]) == (0, "1")
    assert (lab.run(*command, "--retry-errors"), lab.line("xsum")["Errors"]) == (0, "0")


def test_a_run_in_which_every_row_fails_says_so(lab, server):
    server.script("judge", Raw(status=400))
    assert lab.run("edit", "--faulty", "0", "--correct", "2") == 3
    assert len(lab.rows()) == 6


def test_edit(lab, server, capsys):
    def reply(call):
        score = 1 if "trucks" in call.prompt else 5
        right = summary("Hazel", True)
        fields = call.schema["properties"].items()
        return {name: score if spec["type"] == "integer" else right for name, spec in fields}

    server.script("CriticCoT", reply)
    server.script("EditorCoT", reply)
    assert lab.run("edit", "--preset", "paper", "--part", "test", "--correct", "0") == 0
    assert (lab.line("**mean**")["n"], lab.line("**mean**")["Repaired"]) == ("3", "100.0")
    assert lab.line("do nothing")["Repaired"] == "0.0"
    capsys.readouterr()
    assert main(["failures", str(lab.out), "--edits"]) == 0
    assert len(re.findall(r"before: .*90 trucks.*\nafter: .*40 cars", capsys.readouterr().out)) == 3


def test_edit_rates():
    right, wrong = summary("Elm", True), summary("Elm", False)
    faulty = [row_with(text) for text in (right, wrong, wrong, right.replace("40", "7"))]
    line = line_of(edit.tables(faulty), "defacto")
    names = ("Repaired", "Edit rate", "Valid-edit rate", "New name or number")
    assert [line[name] for name in names] == ["25.0", "50.0", "50.0", "25.0"]
    correct = [row_with(text, consistent=True) for text in (right, "The Elm ferry carried.")]
    line = line_of(edit.tables(correct), "defacto")
    assert (line["Unchanged"], line["Kept"]) == ("50.0", "75.0")


def test_instruct_with_a_judge_added_later(lab, server):
    server.script("reason", {"reason": "Scripted.", "grade": 4})
    command = ["instruct", "--sets", "cnndm", "--n", "2", "--kinds", "length,tone"]
    assert lab.run(*command, "--max-rounds", "0") == 0
    assert [row.case.with_draft for row in lab.rows()] == [True, False] * 2
    assert (lab.line("length")["Scored"], lab.line("tone")["Met"]) == ("2", "not judged")
    server.calls.clear()
    assert lab.run(*command, "--max-rounds", "0", "--judge", "openai:judge") == 0
    assert (lab.line("tone")["Met"], lab.line("tone")["CAS"]) == ("100.0", "4.00")
    assert set(server.kinds) == {"reason"}
    assert lab.line("cnndm, without a draft")["n"] == "2"


def test_content_is_scored_against_the_reference():
    row = row_with("The ferry sank.")
    row.case.item.reference = "The Elm ferry sank today."
    lines = [line.split(" | ") for line in content_table([row], None).splitlines()[4:7]]
    assert [(line[1], line[4]) for line in lines] == [
        ("C3E", "75.0"),  # 2 * 3 / (3 + 5)
        ("first sentences", "75.0"),
        ("do nothing", "46.2"),  # 2 * 3 / (8 + 5)
    ]


def test_the_products_own_report_is_not_believed():
    def row(output, **met):
        controls = [ControlResult(instruction="", kind=k, met=m, detail="") for k, m in met.items()]
        short = [Constraint(kind="length", maximum=2)]
        return row_with(output, constraints=short, controls=controls)

    rows = [
        row("One two.", length=True),
        row("One two three.", length=True, tone=False),
        row("One two three.", length=False),
        row("One two three four.", other=True),
    ]
    assert list(map(falsely_met, rows)) == [[], ["length"], [], ["length"]]
    line = line_of(instruct.tables(rows), "length")
    assert (line["Met"], line["CAS"], line["Reported met but not"]) == ("25.0", "2.50", "2")


@pytest.mark.parametrize(
    ("supports", "factuality", "score"),
    [([0.9, 0.3], 1, 0.3), ([None, None], 4, 0.75), ([0.9, None], None, 0), ([], 5, 1)],
)
def test_the_weakest_claim_gives_the_score(supports, factuality, score):
    claims = [Claim.model_construct(support=support) for support in supports]
    assert consistency_score(Result.model_construct(claims=claims, factuality=factuality)) == score


@pytest.fixture
def langsmith(monkeypatch):
    """What a loopback LangSmith was sent, by the last part of each path."""
    posts, datasets = {}, []
    common = {"id": str(uuid.uuid4()), "created_at": "2025-01-01T00:00:00Z"}

    def answer(method, path, body):
        name = path.partition("?")[0].rpartition("/")[2]
        if name == "info":
            return 200, {"instance_flags": {"dataset_examples_multipart_enabled": True}}
        if method == "GET":
            return 200, datasets if name == "datasets" else []
        posts.setdefault(name, []).append(body)
        if name == "datasets":
            datasets.append({**json.loads(body), **common})
            return 200, datasets[-1]
        session = {"tenant_id": common["id"], "reference_dataset_id": common["id"]}
        return 200, {**common, **session, "count": 2, "example_ids": []}

    with serving(answer) as url:
        monkeypatch.setenv("LANGSMITH_ENDPOINT", url)
        monkeypatch.setenv("LANGSMITH_API_KEY", "test")
        monkeypatch.setenv("LANGSMITH_TRACING", "true")
        get_env_var.cache_clear()
        yield posts
    monkeypatch.undo()
    get_env_var.cache_clear()


def test_only_upload_uploads(lab, langsmith):
    assert lab.run("check", "--sets", "xsum", "--n", "2", "--part", "test") == 0
    wait_for_all_tracers()
    assert langsmith == {}
    assert main(["upload", str(lab.out)]) == 0
    (session,), (examples,) = map(json.loads, langsmith["sessions"]), langsmith["examples"]
    runs = [json.loads(body) for body in langsmith["runs"]]
    assert session["reference_dataset_id"]
    assert b'"consistent":false' in examples
    assert [run["session_name"] for run in runs] == [session["name"]] * 2
    assert [run["outputs"]["status"] for run in runs] == ["passed", "failed"]
    assert all(run["reference_example_id"].encode() in examples for run in runs)
    feedback = [json.loads(body) for body in langsmith["feedback"]]
    correct = {each["run_id"]: each["score"] for each in feedback if each["key"] == "correct"}
    assert correct == {run["id"]: 1 for run in runs}
    assert main(["upload", str(lab.out)]) == 0
    assert (len(langsmith["datasets"]), len(langsmith["sessions"])) == (1, 2)
