"""A server on loopback that speaks OpenAI's chat protocol, and replies or fails as a test tells it to."""

import json
import re
import sys
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from glossator.prompts.tokens import count_tokens

REAL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
DROP = object()


@dataclass
class Say:
    content: str | None = ""
    finish_reason: str = "stop"
    prompt_tokens: int | None = None
    message: dict = field(default_factory=dict)


@dataclass
class Fail:
    status: int
    message: str = "Something went wrong."
    code: str = ""
    headers: dict = field(default_factory=dict)


def asked(body):
    """The source lines of a request in the default wording, by id; a lone line's id is empty."""
    lines = body["messages"][-1]["content"].rpartition("Translate:\n")[2].split("\n")
    pooled = "each id" in body["messages"][0]["content"]
    return dict(re.findall(r"(?m)^(\[s\d+\] )(.*)", "\n".join(lines))) if pooled else {"": lines[0]}


def shout(body):
    """A "translation" that a test can check: each line in capitals."""
    return "\n".join(label + source.upper() for label, source in asked(body).items())


class ChatServer(ThreadingHTTPServer):
    """`respond(body)` gives a string, a Say, a Fail, or DROP to cut the connection."""

    request_queue_size = 256

    def __init__(self, respond=shout):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond = respond
        self.requests, self.headers, self.paths = [], [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        size = int(self.headers["Content-Length"])
        if len(data := self.rfile.read(size)) < size:
            return
        body = json.loads(data)
        self.server.requests.append(body)
        self.server.headers.append(self.headers)
        self.server.paths.append(self.path)
        reply = self.server.respond(body)
        if reply is DROP:
            self.close_connection = True
        elif isinstance(reply, Fail):
            self._send(
                reply.status, json.dumps({"error": {"message": reply.message, "code": reply.code}}), reply.headers
            )
        elif body.get("stream"):
            self._send(200, _events(completion(body, reply)), {"Content-Type": "text/event-stream"})
        else:
            self._send(200, json.dumps(completion(body, reply)), {})

    def _send(self, status, text, headers):
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(text.encode()),
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(text.encode())


def completion(body, reply):
    say = Say(reply) if isinstance(reply, str) else reply
    read = say.prompt_tokens or sum(count_tokens(str(message.get("content"))) + 5 for message in body["messages"])
    written = count_tokens(say.content or "")
    message = {"role": "assistant", "content": say.content, **say.message}
    return {
        "id": "chat-1",
        "object": "chat.completion",
        "created": 0,
        "model": body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": say.finish_reason}],
        "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
    }


def _events(whole):
    choice = whole["choices"][0]
    calls = [{"index": n, **call} for n, call in enumerate(choice["message"].get("tool_calls", []))]
    words = re.findall(r"\s*\S+", choice["message"]["content"] or "")
    deltas = [{"role": "assistant", "tool_calls": calls or None}, *({"content": word} for word in words)]
    chunks = [{"choices": [{"index": 0, "delta": delta}], "usage": None} for delta in deltas]
    chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]})
    events = (json.dumps(whole | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks)
    return "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"])
