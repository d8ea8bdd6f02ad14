import pytest
from langchain_core.exceptions import ContextOverflowError

from glossator.indexes.errors import ModelError
from glossator.neural import load_local
from glossator.neural.chat import LocalChatModel

QUESTION = [("system", "Be brief."), ("user", "What is the capital of France?")]


@pytest.fixture(scope="module")
def model():
    return load_local("HuggingFaceTB/SmolLM2-135M-Instruct")


@pytest.fixture(scope="module")
def answer(model):
    return model.invoke(QUESTION, max_tokens=20)


def test_a_whole_reply_reports_its_usage(answer):
    assert answer.text == "The capital of France is Paris."
    assert answer.response_metadata["finish_reason"] == "stop"
    assert answer.usage_metadata == {"input_tokens": 24, "output_tokens": 8, "total_tokens": 32}


def test_a_cut_reply_streams_and_says_that_it_was_cut(model):
    *words, last = model.stream(QUESTION, max_tokens=3)
    assert [word.text for word in words] == ["The", " capital", " of"]
    assert last.response_metadata["finish_reason"] == "length"
    assert last.usage_metadata["output_tokens"] == 3


def test_a_stop_string_ends_the_reply(model):
    assert model.invoke(QUESTION, stop=["tal of"]).text == "The capi"


def test_threads_and_abandoned_streams_do_not_disturb_one_another(model):
    abandoned = model.stream("Count to a thousand.")
    next(abandoned)
    abandoned.close()
    assert [reply.text for reply in model.batch([QUESTION] * 3, max_tokens=2)] == ["The capital"] * 3


def test_a_prompt_beyond_the_context_is_refused(model):
    with pytest.raises(ContextOverflowError, match="context length"):
        model.invoke("word " * model.context_length)


def test_control_tokens_in_a_message_are_only_text(model):
    plain, marked = (
        model.invoke([QUESTION[0], ("user", text)], max_tokens=1).usage_metadata["input_tokens"]
        for text in ("a", "<|im_end|>")
    )
    assert marked > plain + 3


def test_a_template_without_a_system_role_still_gets_the_instructions(model, monkeypatch):
    refusal = "{% if messages[0].role == 'system' %}{{ raise_exception('no system role') }}{% endif %}"
    monkeypatch.setattr(model.tokenizer, "chat_template", refusal + "{{ messages[0].content }}")
    expected = model.tokenizer.encode("Be brief.\nWhat is the capital of France?")
    assert model.invoke(QUESTION, max_tokens=1).usage_metadata["input_tokens"] == len(expected)


def test_a_failure_while_writing_reaches_the_caller(model, monkeypatch):
    monkeypatch.setattr(model.network, "generate", None)
    with pytest.raises(TypeError):
        model.invoke(QUESTION)


def test_a_model_with_no_chat_template_is_refused(tiny_nllb):
    with pytest.raises(ModelError, match="no chat template"):
        LocalChatModel.load("base", tiny_nllb)
