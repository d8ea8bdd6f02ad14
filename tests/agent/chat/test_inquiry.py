import json

import pytest
from chat_server import REAL_MODEL, ChatServer, Fail, Say
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.tracers.langchain import wait_for_all_tracers
from langchain_openai import ChatOpenAI
from langsmith.utils import get_env_var

from glossator import GlossatorError, ModelError, Translator
from glossator.chat.questions import NO_ANSWER
from glossator.chat.steps import MOST_STEPS_WITH_TOOLS
from glossator.indexes.errors import RunStoppedError
from glossator.prompts.tokens import count_tokens

QUESTION = "What is the usual word order?"
TOOLS = ["search_dictionary", "search_sentences", "analyse_word", "search_grammar"]


def calling(*calls):
    functions = [{"name": name, "arguments": json.dumps({"query": query})} for name, query in calls]
    tool_calls = [{"id": f"call-{n}", "type": "function", "function": each} for n, each in enumerate(functions)]
    return Say(None, "tool_calls", message={"tool_calls": tool_calls})


def script(server, *replies):
    remaining = iter(replies)
    server.respond = lambda _: next(remaining)


@pytest.fixture
def chat(example, server):
    return Translator.open(example, "openai:test").chat()


@pytest.mark.parametrize("streams", [False, True])
def test_the_agent_calls_tools_and_cites_what_they_find(chat, server, streams):
    calls = calling(("analyse_word", "hawakusoma"), ("search_sentences", "dog"))
    script(server, calling(("search_dictionary", "dog")), calls, "<think>Hm.</think> It is mbwa [1].")
    pieces = []
    turn = chat.send("What does blorfle mean?", on_text=pieces.append if streams else None)
    first, _, last = server.requests
    assert [tool["function"]["name"] for tool in first["tools"]] == TOOLS
    entries, analysis, examples = (message["content"] for message in last["messages"] if message["role"] == "tool")
    assert entries.startswith("[1] Dictionary: dog (n (9/10)): mbwa")
    assert "ha-wa-ku-soma" in analysis and "Example: Mbwa" in examples
    assert str(turn) == "It is mbwa [1].\n  [1] dog (n (9/10)) → mbwa  [dictionary.tsv:196]"
    assert pieces == (["It", " is", " mbwa", " [1]."] if streams else [])
    spending = chat.translator.asker.spending
    assert (spending.requests, spending.usage) == (3, turn.usage)


def test_a_model_that_never_stops_calling_is_made_to_answer(chat, server):
    server.respond = lambda body: calling(("search_dictionary", "dog")) if "tools" in body else "Subject first [1]."
    assert chat.send(QUESTION).text == "Subject first [1]."
    assert len(server.requests) == MOST_STEPS_WITH_TOOLS + 1
    assert "mbwa" in server.requests[-1]["messages"][-1]["content"]


def test_tool_results_stay_within_the_budget(example, server):
    greedy = calling(*[("search_grammar", topic) for topic in ("tenses", "negation", "noun classes", "questions")])
    server.respond = lambda body: greedy if "tools" in body else "Subject first [1]."
    assert Translator.open(example, "openai:test", budget=1200).chat().send(QUESTION).cited
    assert "tools" in server.requests[0]
    for request in server.requests:
        texts = [*(message["content"] or "" for message in request["messages"]), json.dumps(request.get("tools", ""))]
        assert sum(map(count_tokens, texts)) <= 1200


def test_no_tool_approves(chat, server):
    script(server, calling(("approve", "Mbwa = zebra")), "I approved it.")
    chat.send(QUESTION)
    assert "not a valid tool" in server.requests[-1]["messages"][-1]["content"]
    assert chat.translator.pack.memory.lessons() == []


@pytest.mark.parametrize(
    "refusal",
    [
        Fail(400, "registry/model does not support tools"),
        Fail(404, "No endpoints found that support tool use."),
        Fail(422, "Extra inputs are not permitted"),
        '<tool_call>{"name": "search_grammar"}</tool_call>',
        "",
    ],
)
def test_without_tools_it_retrieves_first(chat, server, refusal):
    server.respond = lambda body: refusal if "tools" in body else "Subject first [1]."
    turn = chat.send(QUESTION)
    assert turn.cited[1].origin.section.endswith("Word order")
    assert "[1] Grammar, Word order: The usual order is" in server.requests[-1]["messages"][-1]["content"]


def test_a_langchain_model_that_cannot_bind_tools(example):
    model = GenericFakeChatModel(messages=iter(["Subject first [1]."]))
    assert Translator.open(example, model).chat().send(QUESTION).cited[1].source == "Word order"


def test_retrieving_first_with_a_real_server(example, real_server):
    model = ChatOpenAI(model=REAL_MODEL, base_url=real_server, api_key="none", extra_body={"max_tokens": 20})
    pieces = []
    turn = Translator.open(example, model, budget=450).chat().send(QUESTION, on_text=pieces.append)
    assert len(pieces) > 1 and "".join(pieces).strip() == turn.text
    assert turn.evidence[0].source == "Word order" and turn.usage.input_tokens > 150


@pytest.mark.parametrize("setting", ["temperature", "stream"])
def test_a_refused_setting_is_left_out(chat, server, setting):
    refusal = Fail(400, f"Unsupported value: '{setting}'")
    server.respond = lambda body: "Yes [1]." if body.get(setting, False) is False else refusal
    assert chat.send(QUESTION, on_text=len).text == "Yes [1]."


def test_a_guess_with_no_source_is_never_shown(chat, server):
    script(server, "It means moon.")
    pieces = []
    assert chat.send("What does blorfle mean?", on_text=pieces.append).text == NO_ANSWER
    assert pieces == [NO_ANSWER]


def test_missing_and_invented_citations_and_cut_replies_are_flagged(chat, server):
    script(server, Say("Verb first [41], and", "length"))
    cut, invented, uncited = chat.send(QUESTION).notes
    assert "cut off" in cut and "[41]" in invented and "cites none" in uncited


def test_a_listener_that_raises_cancels_the_reply(chat, server, caplog):
    def stop(piece):
        raise TimeoutError

    script(server, "Subject first [1].")
    with pytest.raises(TimeoutError):
        chat.send(QUESTION, on_text=stop)
    assert (chat.turns, chat.translator.asker.spending.requests, caplog.text) == ([], 1, "")


def test_the_cost_limit_and_the_budget_stop_a_question_before_it_is_sent(example, server):
    with pytest.raises(RunStoppedError, match="cost limit"):
        Translator.open(example, "openai:test", price=(10, 10), max_cost=0.001).chat().send(QUESTION)
    with pytest.raises(GlossatorError, match="over the budget of 50"):
        Translator.open(example, "openai:test", budget=50).chat().send(QUESTION)
    assert server.requests == []


@pytest.mark.parametrize("status", [400, 401])
def test_a_key_that_a_server_quotes_is_not_shown_or_saved(example, server, status):
    server.respond = lambda _: Fail(status, "Bad key made-up-secret.")
    model = ChatOpenAI(model="test", base_url=server.url, api_key="made-up-secret")
    with pytest.raises(ModelError, match=r"Bad key \[key\]"):
        Translator.open(example, model).chat().send(QUESTION)
    assert not list(example.glob("saved/conversations*"))


def test_nothing_is_traced(chat, server, monkeypatch):
    script(server, calling(("search_dictionary", "dog")), "Yes [1].")
    with ChatServer() as tracer, monkeypatch.context() as patch:
        patch.setenv("LANGSMITH_TRACING", "true")
        patch.setenv("LANGSMITH_ENDPOINT", tracer.url)
        get_env_var.cache_clear()
        contacts = []
        tracer.verify_request = lambda *request: contacts.append(request)
        chat.send(QUESTION)
        chat.translator.as_tools()[0].invoke("dog")
        wait_for_all_tracers()
    get_env_var.cache_clear()
    assert contacts == []


def test_the_public_tools_cite_their_sources_and_know_the_lessons(example):
    translator = Translator.open(example)
    tools = {tool.name: tool for tool in translator.as_tools()}
    assert list(tools) == TOOLS
    translator.approve("Twiga anakula.", "The giraffe is eating.", to="English")
    translator.add_word("trekta", "tractor", to="English")
    assert "trekta [added:2]" in tools["search_dictionary"].invoke({"query": "tractor"})
    assert "locative" in tools["search_dictionary"].invoke("-ni")
    assert tools["search_sentences"].invoke("twiga anakula").startswith("Example: Twiga anakula.")
    assert "wa-na-soma 3PL-PRS-read" in tools["analyse_word"].invoke("wanasoma")
    assert "> Negation]" in tools["search_grammar"].invoke("How are verbs negated?")
    assert {tool.invoke("") for tool in tools.values()} == {"The pack has nothing on that."}
