import io
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from c3e import Result
from c3e.cli import main
from c3e.cli.arguments import build_parser
from c3e.cli.terminal import Terminal
from evals.scripted import Raw
from tests.test_documents import pdf

ROOT = Path(__file__).parent.parent
SOURCE = "The depot holds 67 million bolts. The café opened in 2019."
RIGHT = "The café opened in 2019."
WRONG = "The depot holds 999 million bolts."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, server):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name, text in {"source.txt": SOURCE, "right.txt": RIGHT, "wrong.txt": WRONG}.items():
        Path(name).write_text(text, encoding="utf-8")


@pytest.fixture
def c3e(capsys):
    def run(command, *more):
        try:
            status = main([*command.split(), *more])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def blank_reply(call):
    fields = call.schema["properties"].items()
    return {name: [] if spec.get("type") == "array" else name for name, spec in fields}


def critique(factuality):
    checks = [{"instruction": 1, "reason": "Short.", "met": True}]
    scores = {"factuality": factuality, "adherence": 5, "checks": checks}
    return lambda call: blank_reply(call) | scores


def start(command, **environment):
    return subprocess.Popen(
        [sys.executable, "-m", "c3e", *command.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
    )


def test_the_summary_alone_goes_to_standard_output(c3e, server):
    server.script("CriticCoT", critique(2), critique(5))
    server.script("IntegratedCoT", lambda call: {**blank_reply(call), "summary": RIGHT})
    command = "summarize source.txt --draft wrong.txt --preset paper -i"
    status, out, err = c3e(command, "at most 20 words")
    assert (status, out) == (0, f"{RIGHT}\n")
    for shown in ("Critic: ", "[supported]", "[met] at most 20 words", f"- {WRONG}", "Cost: "):
        assert shown in err
    assert "LangSmith" not in err


def test_check_changes_nothing_and_exits_1(c3e):
    status, out, err = c3e("check source.txt wrong.txt --json")
    result = Result.model_validate_json(out)
    assert (status, result.status, result.summary) == (1, "failed", WRONG)
    assert result.claims[0].reason in err


def test_evidence_from_a_pdf_names_its_page(c3e):
    Path("a.pdf").write_bytes(pdf("The team chose Postgres.", "", "Mia owns the migration."))
    Path("a.txt").write_text("The migration Mia owns.")
    _, _, err = c3e("check a.pdf a.txt")
    assert 'source, page 3: "Mia owns the migration."' in err
    assert "No readable text on page 2" in err


def test_the_source_may_be_piped(c3e, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SOURCE.encode("utf-16"))))
    assert c3e("check - right.txt")[:2] == (0, f"{RIGHT}\n")


def test_options_reach_the_graph(c3e, server):
    example = {"source": "Zebras ran.", "summary": "Run.", "factuality": 5, "explanation": "Same."}
    Path("examples.jsonl").write_text(json.dumps(example))
    options = "--preset paper --critic-model openai:other --calibration examples.jsonl"
    c3e(f"check source.txt right.txt {options}")
    assert server.calls[0].body["model"] == "other"
    assert "Zebras ran." in json.dumps(server.calls[0].body)


def test_control_characters_and_markup_stay_text(c3e):
    text = "The [red]depot[/blue] :smile: \x1b[2Jopened\u202e. " + SOURCE * 6
    Path("odd.txt").write_text(text, encoding="utf-8")
    _, out, err = c3e("check odd.txt odd.txt")
    assert r"[red]depot[/blue] :smile: \u001b[2Jopened\u202e" in err
    assert not re.search("[\x1b\u202e]", err)
    assert out == f"{text}\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("summarize", "SOURCE"),
        ("summarize gone.txt", "gone.txt: no such file"),
        ("summarize source.txt --model gpt", "use openai:NAME"),
        ("summarize source.txt --max-rounds 9", "--max-rounds"),
        ("summarize source.txt --preset paper --calibration right.txt", "JSON"),
        ("summarize source.txt --calibration right.txt", "--preset paper"),
        ("summarize source.txt --report gone/a.html", "cannot write gone/a.html"),
        ("summarize source.txt --report .", "not a file"),
        ("summarize source.txt --report ./source.txt", "already used"),
        ("check source.txt right.txt --report link.html", "already used"),
        ("check - -", "only one"),
        ("batch source.txt out.jsonl --concurrency 0", "from 1 to"),
    ],
)
def test_bad_input_is_one_line_before_any_work(c3e, server, command, cause):
    Path("link.html").symlink_to("right.txt")
    status, out, err = c3e(command)
    assert (status, out, server.calls) == (2, "", [])
    assert cause in err
    assert err.count("\n") == 1
    assert Path("source.txt").read_text(encoding="utf-8") == SOURCE


def test_a_wrong_key_exits_3_and_leaves_no_report(c3e, server):
    server.script("judge", Raw("bad key", status=401))
    status, out, err = c3e("check source.txt wrong.txt --report a.html")
    assert (status, out) == (3, "")
    assert "OPENAI_API_KEY" in err.splitlines()[-1]
    assert not Path("a.html").exists()


def test_a_model_that_fails_midway_still_gives_the_best_round(c3e, server):
    server.script("EditorCoT", Raw("no", status=400))
    server.script("CriticCoT", critique(2))
    status, out, err = c3e("summarize source.txt --draft wrong.txt --preset paper --json")
    result = json.loads(out)
    assert (status, result["summary"]) == (3, WRONG)
    assert result["error"] in err


def test_the_report_is_written(c3e):
    assert c3e("check source.txt right.txt --report a.html")[0] == 0
    assert "café opened" in Path("a.html").read_text(encoding="utf-8")


def test_tracing_is_announced(capsys, monkeypatch):
    monkeypatch.setattr("langsmith.utils.tracing_is_enabled", lambda: True)
    Terminal().announce_tracing(hide_text=False)
    assert "tracing is on, so your text is sent" in capsys.readouterr().err
    Terminal().announce_tracing(hide_text=True)
    assert "tracing is on, with text hidden" in capsys.readouterr().err


def test_help_imports_nothing_heavy():
    _, imports = start("summarize --help", PYTHONPROFILEIMPORTTIME="1").communicate()
    assert b"argparse" in imports
    assert not re.search(rb"pydantic|rich|langgraph|langchain|httpx", imports)


def test_output_is_utf8_in_any_locale(c3e, monkeypatch):
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "ascii"))
    c3e("check source.txt right.txt")
    assert out.buffer.getvalue().decode().strip() == RIGHT


def test_a_closed_pipe_is_quiet():
    with start("check source.txt right.txt") as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 141


def test_ctrl_c_does_not_wait_for_the_model(server):
    def interrupt(call):
        process.send_signal(signal.SIGINT)
        return Raw(delay=600)

    server.script("judge", interrupt)
    process = start("summarize source.txt --draft wrong.txt")
    _, err = process.communicate(timeout=120)
    assert process.returncode == 130
    assert err.endswith(b"c3e: interrupted\n")


@pytest.mark.parametrize("command", ["summarize", "check", "batch"])
def test_every_option_is_documented(capsys, command):
    with pytest.raises(SystemExit):
        build_parser().parse_args([command, "--help"])
    options = set(re.findall(r"^ +(?:-\w.*?, )?(--[\w-]+)", capsys.readouterr().out, re.MULTILINE))
    manual = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("cli.md", "batch.md"))
    assert "--model" in options
    assert [option for option in options if f"`{option}" not in manual] == []
