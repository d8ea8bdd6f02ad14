import time

import pytest
from chat_server import DROP, Fail, Say, asked, shout

from glossator import ModelError, Translator
from glossator.prompts.tokens import count_messages

LINES = [f"Mtoto anasoma vitabu {number}." for number in range(6)]
SHOUTED = [line.upper() for line in LINES]
KEY = "test-key-0123456789abcdef"


def texts(folder, lines=LINES, **options):
    return [
        result.text for result in Translator.open(folder, "openai:m", **options).translate_many(lines, to="English")
    ]


def first_then_shout(*faults):
    remaining = list(faults)
    return lambda body: remaining.pop(0) if remaining else shout(body)


BAD_REPLIES = [
    (Say("I'm sorry, I can't translate this."), "refused"),
    (Say(None, message={"refusal": "No."}), "refused"),
    (Say(""), "empty"),
    (Say("", "content_filter"), "filter"),
    (Fail(400, "The prompt triggered the content management policy."), "filter"),
    (Say("The child", "length"), "length limit"),
    (Say("", "length"), "length limit"),
    (Say("reads and " * 30), "loop"),
]


@pytest.mark.parametrize(("reply", "cause"), BAD_REPLIES)
def test_a_bad_reply_is_retried_once_then_fails_with_its_cause(example, server, reply, cause):
    server.respond = lambda body: reply
    translator = Translator.open(example, "openai:m")
    result = translator.translate(LINES[0], to="English")
    assert (result.status, result.text, len(server.requests)) == ("failed", "", 2)
    assert cause in result.cause
    assert server.requests[1]["max_tokens"] > server.requests[0]["max_tokens"]
    server.respond = shout
    assert translator.translate(LINES[0], to="English").text == SHOUTED[0]


def test_a_failed_correction_keeps_its_draft(example, server):
    server.respond = lambda body: ""
    result = Translator.open(example, "openai:m").correct(LINES[0], "Child read.", to="English")
    assert (result.status, result.text, result.ok) == ("uncorrected", "Child read.", False)


def test_a_missing_line_is_asked_for_alone_and_usage_adds_up(example, server):
    server.respond = lambda body: "\n".join(line for line in shout(body).split("\n") if not line.startswith("[s3]"))
    translator = Translator.open(example, "openai:m")
    results = translator.translate_many(LINES, to="English")
    assert [result.text for result in results] == SHOUTED
    assert [list(asked(body).values()) for body in server.requests] == [LINES, [LINES[2]]]
    assert sum(result.usage.total_tokens for result in results) == translator.asker.spending.usage.total_tokens > 0


def test_passing_errors_are_retried_and_retry_after_is_honoured(example, server):
    times = []
    faulty = first_then_shout(Fail(429, "Slow down.", headers={"Retry-After": 1}), DROP)
    server.respond = lambda body: times.append(time.monotonic()) or faulty(body)
    assert texts(example) == SHOUTED
    assert times[1] - times[0] >= 1


@pytest.mark.parametrize(
    ("failure", "remedy"),
    [
        (Fail(401, f"Incorrect API key provided: {KEY}"), "Check the API key"),
        (Fail(404, "The model m does not exist.", "model_not_found"), "Check the model's name"),
        (Fail(429, "You exceeded your current quota.", "insufficient_quota"), "Add credit"),
    ],
)
def test_errors_that_cannot_pass_stop_the_run_at_once(example, server, monkeypatch, failure, remedy):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.respond = lambda body: failure
    with pytest.raises(ModelError, match=remedy) as raised:
        texts(example, LINES * 5, group=1, concurrency=1)
    assert len(server.requests) == 1
    assert KEY not in str(raised.value)


@pytest.mark.parametrize(
    "oversize",
    [
        lambda body: Fail(400, "This model's maximum context length is 200 tokens.", "context_length_exceeded"),
        lambda body: Fail(429, "Request too large for m on tokens per min."),
        lambda body: Say("A fluent guess.", prompt_tokens=50),
    ],
)
def test_a_request_that_is_too_large_is_split_and_shrunk_not_repeated(example, server, oversize):
    server.respond = lambda body: oversize(body) if count_messages(body["messages"]) > 200 else shout(body)
    assert texts(example, budget=400) == SHOUTED
    sent = [str(body["messages"]) for body in server.requests]
    assert len(sent) == len(set(sent))
    assert texts(example, budget=400) == SHOUTED
    assert len(server.requests) == len(sent)


def test_a_cut_prompt_that_cannot_shrink_fails(example, server):
    server.respond = lambda body: Say("A fluent guess.", prompt_tokens=512)
    result = Translator.open(example, "openai:m", method="back-to-school").translate(LINES[0], to="English")
    assert (result.status, len(server.requests)) == ("failed", 1)
    assert "read only 512" in result.cause


def test_parameters_that_a_model_refuses_are_dropped(example, server):
    def fussy(body):
        refused = next((name for name in ("temperature", "max_tokens") if name in body), None)
        return (
            Fail(400, f"Unsupported parameter: '{refused}' is not supported with this model.")
            if refused
            else shout(body)
        )

    server.respond = fussy
    assert texts(example, group=1, concurrency=1) == SHOUTED
    assert len(server.requests) == len(LINES) + 2


def test_a_server_that_keeps_failing_stops_the_run(example, server):
    server.respond = lambda body: Fail(400, "No such feature.")
    with pytest.raises(ModelError, match="request after request fails"):
        texts(example, LINES * 20, group=1, concurrency=1)
    assert len(server.requests) == 8


def test_replies_are_keyed_by_all_that_shaped_them(example, server):
    texts(example)
    texts(example)
    assert len(server.requests) == 1
    texts(example, budget=150)
    Translator.open(example, "openai:other").translate_many(LINES, to="English")
    assert len(server.requests) == 3


def test_azure_is_asked_at_its_deployment(example, server, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", KEY)
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", server.url.removesuffix("/v1"))
    assert Translator.open(example, "azure_openai:mine").translate(LINES[0], to="English").text == SHOUTED[0]
    assert server.paths[0].startswith("/openai/deployments/mine/chat/completions")
    assert server.headers[0]["api-key"] == KEY
