import pytest

from c3e import InputError, Settings
from c3e.server.access import LOCAL_USER, Access, Refusal
from evals.dev_server import ROOT

NO_TOKENS = Access({}, frozenset())


@pytest.mark.parametrize("peer", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_a_program_on_this_machine_needs_no_token(peer):
    assert NO_TOKENS.identify({"host": "localhost:2024"}, peer) == LOCAL_USER


@pytest.mark.parametrize(
    ("host", "peer"),
    [("localhost", "192.0.2.1"), ("localhost", None), ("localhost.page.example", "127.0.0.1")],
)
def test_any_other_caller_does(host, peer):
    with pytest.raises(Refusal, match="C3E_TOKENS"):
        NO_TOKENS.identify({"host": host}, peer)


def test_a_token_works_from_anywhere():
    access = Access({"0123456789abcdef": "first"}, frozenset())
    headers = {"host": "c3e.example", "authorization": "bearer 0123456789abcdef"}
    assert access.identify(headers, "192.0.2.1") == "first"
    assert "0123" not in repr(access)


@pytest.mark.parametrize(
    "tokens", ["0123456789abcdef", "first:0123", "first:0123456789abcdef,second:0123456789abcdef"]
)
def test_weak_or_shared_tokens_are_refused_and_not_quoted(monkeypatch, tokens):
    monkeypatch.setenv("C3E_TOKENS", tokens)
    with pytest.raises(InputError, match="C3E_TOKENS") as caught:
        Access.from_environment.__wrapped__()
    assert "0123" not in str(caught.value)


def test_the_operators_settings_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("C3E_MODEL", "openai:a")
    monkeypatch.setenv("C3E_CRITIC_MODEL", "ollama:b:70b")
    monkeypatch.setenv("C3E_ALLOWED_MODELS", "openai:c, openai:a,")
    monkeypatch.setenv("C3E_TIMEOUT", "")
    settings = Settings.from_environment()
    assert (settings.model_for("critic"), settings.timeout) == ("ollama:b:70b", Settings().timeout)
    assert settings.choices == ["openai:a", "openai:c"]
    monkeypatch.setenv("C3E_ALLOWED_MODELS", "c")
    with pytest.raises(InputError, match="allowed_models: unknown model 'c'"):
        Settings.from_environment()


def test_the_configuration_survives_the_dockerfiles_single_quotes():
    assert "'" not in (ROOT / "langgraph.json").read_text()
