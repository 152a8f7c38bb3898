import os

import pytest
from hypothesis import settings

from evals.scripted import ScriptedServer

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")


def pytest_configure():
    """No test can reach a real service by accident."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "OLLAMA_", "LANGSMITH_", "LANGCHAIN_", "C3E_")):
            del os.environ[name]


@pytest.fixture
def word_scorers(monkeypatch):
    """In place of the independent scorers' models: whether the source holds each word."""

    def score(*arguments):
        *_, source, sentence = arguments
        return [float(word in source) for word in sentence.rstrip(".").split()]

    monkeypatch.setattr("evals.scorers.questions.question_scores", score)
    monkeypatch.setattr("evals.scorers.entailment.clause_scores", score)
    monkeypatch.setattr("evals.scorers.entailment.classifier_scores", score)
    monkeypatch.setattr("evals.scorers.entailment.supported_label", lambda model: 0)


@pytest.fixture
def server(monkeypatch):
    """A scripted model server, which `openai:` and `ollama:` specs and the default model use."""
    with ScriptedServer() as scripted:
        monkeypatch.setenv("OPENAI_BASE_URL", f"{scripted.url}/v1")
        monkeypatch.setenv("OLLAMA_HOST", scripted.url)
        monkeypatch.setenv("C3E_MODEL", "openai:scripted")
        yield scripted
