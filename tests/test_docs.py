"""Every command and every piece of Python in the README and the docs, on a scripted model."""

import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langgraph.graph import StateGraph

import c3e
from c3e import cli
from evals import __main__ as evals
from evals.dev_server import ROOT
from tests.evals_data import write_data
from tests.manual import PAGES, blocks, commands
from tests.test_documents import pdf

SOURCE = "The depot holds 67 million bolts. The shop opened in 2019."
RUN_HERE = ("c3e ", "python -m evals ", "export ", "pip install ")
RUN_ELSEWHERE = {
    r"python3 -m venv|source|pytest": ".ci/run",
    r"(\w+=\S+ )?langgraph dev|curl": "tests/test_server.py",
    r"langgraph build|docker run": "nowhere, as the docs say: they need a licence",
    r"aegra serve|python -m deploy.aegra_drill": "the drill, which needs PostgreSQL and Redis",
}
# These take minutes or need a network. Their own tests run them small, or on loopback.
ONLY_PARSED = ("download", "long", "speed")


def starting(prefix):
    return [command for command in commands() if command.startswith(prefix)]


def arguments(command):
    """Any model that the command names is the scripted one."""
    return shlex.split(re.sub(r"\b(local|openai):\S+", "openai:scripted", command), comments=True)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, server):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    Path("report.pdf").write_bytes(pdf(SOURCE))
    Path("summary.txt").write_text("The shop opened in 2019.")
    Path("rows.csv").write_text(f"id,source\n1,{SOURCE}\n")
    Path("tickets.csv").write_text(f"Ticket,Body\nT-1,{SOURCE}\n")


def test_no_command_is_left_out():
    others = [command for command in commands() if not command.startswith(RUN_HERE)]
    assert [c for c in others if not any(re.match(known, c) for known in RUN_ELSEWHERE)] == []
    assert blocks("") == []


@pytest.mark.parametrize("command", starting("c3e "))
def test_c3e_command(command, capsys):
    assert cli.main(arguments(command)[1:]) in (0, 1)
    assert "Cost: " in capsys.readouterr().err


def test_evals_commands(word_scorers, monkeypatch):
    """In the docs' order, since some read what others wrote."""
    write_data(Path("data"))
    monkeypatch.setattr("evals.study.measures.bertscore", lambda *texts: 1.0)
    monkeypatch.setattr("evals.measures.bootstrap.RESAMPLES", 2)
    monkeypatch.setattr("evals.study.plots.Figure.savefig", lambda *_, **__: None)
    for command in starting("python -m evals "):
        argv = arguments(re.sub(r"--(n|faulty|correct) [1-9]\d*", r"--\1 1", command))[3:]
        if argv[0] in ONLY_PARSED or "--read" in argv:
            assert evals.parse(argv).run, command
        else:
            shutil.rmtree("runs" if argv[0] in ("check", "edit", "instruct") else "-", True)
            assert evals.main(argv) == 0, command


@pytest.mark.parametrize("command", starting("export "))
def test_export(command):
    assert subprocess.run(["bash", "-ec", command], capture_output=True).stderr == b""


@pytest.mark.parametrize("command", starting("pip install "))
def test_the_extras_exist(command):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    named = ",".join(re.findall(r"\[(.*?)]", command))
    assert set(filter(None, named.split(","))) <= project["optional-dependencies"].keys()


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.splitlines()[-1][:40])
def test_python(code):
    given = {
        "text": SOURCE,
        "request": {"source": SOURCE},
        "graph": c3e.build_graph(),
        "parent": StateGraph(dict),
        "model": GenericFakeChatModel(messages=iter(())),
        "build_graph": c3e.build_graph,
        "summarize_tool": c3e.summarize_tool,
        "create_agent": create_agent,
    }
    exec(code, given)
    if result := given.get("result"):
        assert c3e.Result.model_validate(result).status == "passed"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
