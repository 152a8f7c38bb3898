import pytest

from c3e import InputError, Settings, check

TEXT = "When I arrived, the council had voted to rebuild the wall."


def test_a_model_from_the_environment_is_validated(monkeypatch):
    monkeypatch.setenv("C3E_MODEL", "qwen3:4b")
    with pytest.raises(InputError, match="unknown model 'qwen3:4b'; use openai:NAME"):
        Settings()


def test_none_is_the_default():
    assert Settings(model=None, checker=None) == Settings()


@pytest.mark.parametrize(
    ("values", "message"),
    [({"modle": "x"}, "modle: is unknown; check"), ({"max_rounds": 9}, "max_rounds: must be less")],
)
def test_a_bad_setting_is_named(values, message):
    with pytest.raises(InputError, match=message):
        Settings(**values)


def test_one_typed_control_needs_no_list(server):
    (control,) = check(TEXT, TEXT, {"kind": "perspective", "value": "third person"}).controls
    assert control.met is False


def test_a_check_opens_only_the_critics_model(server, monkeypatch):
    monkeypatch.setattr("c3e.models.registry.has_local_extra", lambda: False)
    result = check(TEXT, TEXT, model="local:not/installed", critic_model="openai:scripted")
    assert (result.status, result.models["editor"]) == ("passed", "local:not/installed")
