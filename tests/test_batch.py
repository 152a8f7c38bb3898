import csv
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from filelock import FileLock

from c3e.batch.ledger import open_ledger
from c3e.batch.rows import Row
from c3e.batch.table import write_table
from c3e.cli import main
from evals.scripted import Raw, judge_by_words

OUT = Path("out.jsonl")
ROOT = Path(__file__).parent.parent


def row(number, **changes):
    source = f"The depot holds {number} bolts. It opened in May."
    return {"id": number, "source": source, "draft": f"{number} bolts the depot holds.", **changes}


def write(rows):
    Path("in.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in rows))


def batch(*options):
    return main(["batch", "in.jsonl", str(OUT), "--check", *options])


def results():
    return [json.loads(line) for line in OUT.read_bytes().splitlines()]


def ids():
    return [each["id"] for each in results()]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, server):
    monkeypatch.chdir(tmp_path)
    write(map(row, range(4)))


def test_every_row_is_judged_and_counted(capsys):
    write([row(1, instructions=["one sentence"]), row(2, draft="It sells giraffes."), {"id": "x"}])
    assert batch("-i", "at most 20 words", "--json", "--csv", "t.csv") == 2
    first, second, third = results()
    assert (first["status"], second["status"]) == ("passed", "failed")
    assert [c["instruction"] for c in first["controls"]] == ["one sentence", "at most 20 words"]
    assert "source" in third["error"]
    out, err = capsys.readouterr()
    assert "3/3 rows, about 0:00:00 left" in err
    assert "1 passed, 1 failed, 0 unverified, 1 error" in err
    tokens = first["usage"]["input_tokens"] + second["usage"]["input_tokens"]
    assert json.loads(out)["usage"]["input_tokens"] == tokens > 0
    table = list(csv.DictReader(Path("t.csv").read_text("utf-8-sig").splitlines()))
    assert [line["status"] for line in table] == ["passed", "failed", "error"]
    assert "giraffes" in table[1]["flagged_sentences"]


def test_the_report_covers_rows_done_earlier():
    write([row(1, id="ticket-one")])
    batch()
    assert batch("--report", "r.html") == 0
    assert "ticket-one" in Path("r.html").read_text("utf-8")


def test_rows_run_at_once(server):
    together = threading.Barrier(4, timeout=60)
    server.script("judge", lambda call: (together.wait(), judge_by_words(call))[1])
    assert batch("--concurrency", "4") == 0
    assert ids() == [0, 1, 2, 3]


def test_only_new_and_changed_rows_are_redone(server):
    batch()
    before = results()
    server.calls.clear()
    assert (batch(), results(), server.calls) == (0, before, [])
    write([row(9), row(2), row(1, draft="It sells giraffes."), row(0)])
    assert batch() == 1
    assert len(server.calls) == 2
    assert ids() == [9, 2, 1, 0, 3]


def test_another_input_does_not_replace_the_results(capsys):
    batch()
    before = OUT.read_bytes()
    write(row(number + 50, id=number) for number in range(4))
    assert (batch(), OUT.read_bytes()) == (2, before)
    assert "other rows with the same ids" in capsys.readouterr().err


def test_a_kill_loses_and_repeats_nothing(server):
    def judge(call):
        if len(server.calls) == 3:
            process.kill()
        return judge_by_words(call)

    server.script("judge", judge)
    command = [sys.executable, "-m", "c3e", "batch", "in.jsonl", OUT, "--check", "--concurrency=1"]
    process = subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(ROOT)})
    assert process.wait(120) == -signal.SIGKILL
    assert ids() == [0, 1]
    assert batch() == 0
    assert (ids(), len(server.calls)) == ([0, 1, 2, 3], 5)


def test_a_file_cut_at_any_byte_resumes():
    rows = [Row(name, "line", {"source": name}) for name in ("é", "b")]

    def finish():
        with open_ledger(OUT, rows, {}) as ledger:
            pending = list(ledger.pending())
            ledger.record((each, {"summary": "Café\u2028\n"}) for each in pending)
        return len(pending)

    finish()
    whole = OUT.read_bytes()
    for size in range(len(whole)):
        OUT.write_bytes(whole[:size])
        assert finish() == 2 - whole[: size + 1].count(b"\n")
        assert OUT.read_bytes() == whole


def test_a_model_error_is_retried_on_resume(server):
    server.script("judge", Raw("no", status=400), judge_by_words)
    assert batch("--concurrency", "1") == 3
    assert [bool(each["error"]) for each in results()] == [True, False, False, False]
    assert batch() == 0
    assert (ids(), len(server.calls)) == ([0, 1, 2, 3], 5)


@pytest.mark.parametrize("refusal", [Raw("no", status=401), Raw("insufficient_quota", status=429)])
def test_a_wrong_key_or_an_empty_quota_stops_the_run(server, refusal):
    server.script("judge", judge_by_words, refusal)
    assert batch("--concurrency", "1") == 3
    assert (ids(), len(server.calls)) == ([0], 2)


def test_a_missing_key_is_told_once(monkeypatch, capsys):
    monkeypatch.delenv("OPENAI_BASE_URL")
    assert batch() == 2
    assert capsys.readouterr().err.count("OPENAI_API_KEY") == 1
    assert not OUT.exists()


def test_duplicate_ids_are_refused_before_any_work(server, capsys):
    write([row(1), row(2), row("1")])
    assert (batch(), server.calls) == (2, [])
    assert "duplicate id '1' in line 1 and line 3" in capsys.readouterr().err


@pytest.mark.parametrize(
    "option", ["--model=openai:other", "--preset=paper", "--min-factuality=3", "-ione sentence"]
)
def test_other_quality_settings_are_refused(capsys, option):
    batch()
    before = OUT.read_bytes()
    assert (batch(option), OUT.read_bytes()) == (2, before)
    assert "other settings" in capsys.readouterr().err
    assert batch("--concurrency=2", "--timeout=9") == 0


@pytest.mark.parametrize(
    "content", ["My notes", '{"id": 1, "summary": "A."}', '{"id": 1}\n{"id"', '{"c3e_batch": 2}\n']
)
def test_a_foreign_file_is_left_alone(content):
    OUT.write_text(content)
    assert (batch(), OUT.read_text()) == (2, content)


def test_the_input_is_never_written_to():
    before = Path("in.jsonl").read_bytes()
    assert main(["batch", "in.jsonl", "in.jsonl"]) == batch("--csv", "in.jsonl") == 2
    assert batch("--csv", "out.jsonl") == 2
    assert Path("in.jsonl").read_bytes() == before


def test_two_runs_cannot_share_a_file(capsys):
    with FileLock("out.jsonl.c3e-lock"):
        assert batch() == 2
    assert "another batch" in capsys.readouterr().err


def test_a_file_of_version_1_still_resumes(server):
    """Never edit this row: files like it are on users' disks."""
    write([{"id": "a", "source": "It opened in May.", "draft": "It opened."}])
    OUT.write_text(
        '{"c3e_batch": 1, "id": "a", "summary": "It opened.", "status": "passed", "error": null, '
        '"resume": {"content": "cd265c0489ce5c339ea12b7e", "settings": {"preset": "grounded", '
        '"max_rounds": 5, "min_factuality": 5, "min_adherence": 4, "check_only": true, '
        '"controller_model": "openai:scripted", "critic_model": "openai:scripted", "editor_model": '
        '"openai:scripted", "checker": "auto", "calibration": null, "instructions": []}}}\n'
    )
    before = OUT.read_text()
    assert (batch(), OUT.read_text(), server.calls) == (0, before, [])


@pytest.mark.parametrize("text", ["=1+1", "+1", "- a list", "@SUM(A1)", "\t=1", "\r=1", " =1"])
def test_no_cell_is_a_formula(text):
    write_table(Path("t.csv"), [{"id": text, "summary": text, "error": text}])
    with Path("t.csv").open(encoding="utf-8-sig", newline="") as file:
        (line,) = csv.DictReader(file)
    assert line["id"] == line["summary"] == line["error"] == f"'{text}"
