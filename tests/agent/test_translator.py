import asyncio
import os
import subprocess
import sys

import pytest
from chat_server import REAL_MODEL, Fail
from langchain_core.callbacks import UsageMetadataCallbackHandler
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.retrievers import BaseRetriever
from langchain_openai import ChatOpenAI

from glossator import GlossatorError, Translator

SENTENCE = "Mwalimu anasoma barua."


def test_the_default_is_an_offline_draft_with_its_evidence(built_example):
    result = Translator.open(built_example).translate(SENTENCE, to="en")
    assert (result.status, result.usage.total_tokens) == ("draft", 0)
    assert {"teacher", "letter"} <= set(result.text.strip(".").split())
    assert any(evidence.origin and evidence.origin.file == "dictionary.tsv" for evidence in result.evidence)


def test_translating_and_correcting_through_a_real_server(example, real_server):
    model = ChatOpenAI(model=REAL_MODEL, base_url=real_server, api_key="none", temperature=0, stop=[".", "\n"])
    translator = Translator.open(example, model, budget=70)
    translated = translator.translate("Mama anapika.", to="English")
    corrected = translator.correct("Mama anapika.", "Mother is cook.", to="English")
    assert (translated.status, corrected.status) == ("translated", "corrected"), (translated.cause, corrected.cause)
    assert translated.text
    assert min(corrected.usage.input_tokens, translated.usage.input_tokens) > 30


def test_any_langchain_chat_model_serves_and_gets_its_own_replies(example):
    for reply in ("One.", "Two."):
        translator = Translator.open(example, GenericFakeChatModel(messages=iter([f"Translation: {reply}"])))
        assert translator.translate(SENTENCE, to="English").text == reply


def test_correct_uses_the_drafter_when_it_is_given_no_draft(example, server):
    draft = Translator.open(example).translate(SENTENCE, to="English").text
    assert Translator.open(example, "openai:m").correct(SENTENCE, to="English").status == "corrected"
    assert server.requests[0]["messages"][-1]["content"].endswith(f"Draft: {draft}")


def test_the_runnable_invokes_batches_streams_and_calls_back(example, server):
    runnable = Translator.open(example, "openai:m").as_runnable(to="English")
    counter = UsageMetadataCallbackHandler()
    result = runnable.invoke(SENTENCE, {"callbacks": [counter]})
    assert counter.usage_metadata["m"]["input_tokens"] == result.usage.input_tokens
    assert [r.status for r in runnable.batch(["mama", {"text": "baba", "draft": "dad"}, ""])] == [
        "translated",
        "corrected",
        "blank",
    ]
    assert asyncio.run((runnable | str).ainvoke("leo")) == "LEO"
    assert [r.text for r in runnable.stream("jana")] == ["JANA"]

    async def tokens():
        events = runnable.astream_events("mama na baba")
        return [event["data"]["chunk"].content async for event in events if event["event"] == "on_chat_model_stream"]

    assert list(filter(None, asyncio.run(tokens()))) == ["MAMA", " NA", " BABA"]


def test_the_three_retrievers_are_langchain_retrievers(built_example):
    retrievers = Translator.open(built_example).as_retrievers(to="English")
    assert all(isinstance(retriever, BaseRetriever) for retriever in retrievers)
    assert retrievers.dictionary.invoke("kitabu")[0].page_content == "kitabu\nbook"
    assert ["kitabu" in document.page_content for document in retrievers.sentences.invoke("kitabu")] == [True, True]
    assert retrievers.grammar.invoke("Hawakusoma.")[0].metadata["origin"].startswith("grammar.md:")


def test_a_result_says_what_to_distrust(example, server):
    translator = Translator.open(example, "openai:m")
    server.respond = lambda body: "The teacher reads 3 gazettes."
    doubtful = translator.translate("Mwalimu Ochieng anasoma xqzzv 1,250 na 3.", to="English")
    assert doubtful.doubts.unknown_words == ("Ochieng", "xqzzv")
    assert doubtful.doubts.lost == ("Ochieng", "1,250")
    assert "gazettes" in doubtful.doubts.unattested_words
    server.respond = lambda body: "The teacher is reading a letter."
    sound = translator.translate(SENTENCE, to="English")
    assert not sound.doubts.notes()
    assert sound.confidence > doubtful.confidence


def test_one_string_is_not_taken_for_many_lines(built_example):
    with pytest.raises(GlossatorError, match="splitlines"):
        Translator.open(built_example).translate_many(SENTENCE, to="English")


def run_python(code, *arguments, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments], env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_default_settings_open_no_connection_and_load_no_torch(example, server):
    code = """if True:
        import sys
        opened = []
        sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and opened.append(event))
        from glossator.cli import main
        for command in ("translate", "correct", "prompt"):
            assert main([command, sys.argv[1], "--to", "English", "Watoto hawakusoma."]) == 0
        assert main(["lookup", sys.argv[1], "hawakusoma"]) == 0
        print(opened, "torch" in sys.modules)"""
    assert run_python(code, example, OPENAI_API_KEY="sk-unused").endswith("[] False\n")
    assert not server.requests


def test_tracing_variables_send_nothing(example, server):
    code = """if True:
        import sys
        from glossator import Translator
        from langchain_core.tracers import langchain
        translator = Translator.open(sys.argv[1], "openai:m")
        translator.translate("mama", to="English")
        translator.as_runnable(to="English").invoke("baba")
        translator.as_retrievers(to="English").dictionary.invoke("mtoto")
        langchain.wait_for_all_tracers()
        from langsmith import run_trees
        print(run_trees._CLIENT)"""
    tracing = {"LANGSMITH_TRACING": "true", "LANGSMITH_API_KEY": "unused", "LANGSMITH_ENDPOINT": server.url}
    assert run_python(code, example, **tracing) == "None\n"
    assert server.paths == ["/v1/chat/completions"] * 2


def test_no_key_reaches_any_output_or_file(example, server, glossator, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", key := "my-own-secret-0123456789")
    for failure in (Fail(400, f"Context length exceeded for {key}"), Fail(400, f"Bad {key}"), Fail(401, f"Bad {key}")):
        server.respond = lambda body, failure=failure: failure
        ran = glossator(
            "translate",
            example,
            "--to",
            "English",
            failure.message[:3] + str(failure.status),
            "--model",
            "openai:m",
            "--json",
        )
        assert "[key]" in ran.err
        assert key not in ran.out + ran.err
    assert server.headers[0]["Authorization"] == f"Bearer {key}"
    assert not [path for path in example.rglob("*") if path.is_file() and key.encode() in path.read_bytes()]
