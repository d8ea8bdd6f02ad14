"""LangChain chat models, from `provider:name`."""

import os
from typing import Any

import openai
from langchain_core.language_models import BaseChatModel

from glossator.asking.faults import classify, one_line
from glossator.indexes.errors import ModelError

# With the client's own backoff, about half a minute of a poor connection is ridden out.
_RETRIES = 6
_TIMEOUT_SECONDS = 600
_AZURE_VERSION = "2024-10-21"


def _stop_hopeless_retries(response: Any) -> None:
    """The client retries every 429 and 5xx, though no quota or an oversized request cannot pass by waiting."""
    if response.status_code >= 429 and classify(response.status_code, response.read().decode("latin-1")) != "passing":
        response.headers["x-should-retry"] = "false"


def open_provider(provider: str, name: str, base_url: str) -> BaseChatModel:
    from langchain.chat_models import init_chat_model

    options: dict[str, Any] = {"base_url": base_url} if base_url else {}
    if provider in ("openai", "azure_openai"):
        client = openai.DefaultHttpxClient(event_hooks={"response": [_stop_hopeless_retries]})
        common = {"max_retries": _RETRIES, "timeout": _TIMEOUT_SECONDS, "http_client": client, "stream_usage": True}
        options = common | (_openai_options(name, base_url) if provider == "openai" else _azure_options(name, base_url))
    try:
        model: BaseChatModel = init_chat_model(name, model_provider=provider, **options)
    except (ImportError, ValueError, openai.OpenAIError) as error:
        raise ModelError(f"--model {provider}:{name}: {one_line(str(error))} See docs/models.md.") from None
    return model


def _openai_options(name: str, base_url: str) -> dict[str, Any]:
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not (key or base_url):
        raise ModelError(
            f"--model openai:{name}: no API key. Set OPENAI_API_KEY, or give --base-url for a server that needs none."
        )
    if not (key.isascii() and key.isprintable()):
        raise ModelError("OPENAI_API_KEY has characters that no key has. Copy the key again.")
    # Servers that are not OpenAI's speak only the chat completions protocol, whatever the model is called.
    server = {"base_url": base_url, "use_responses_api": False} if base_url else {}
    return {"api_key": key or "none", **server}


def _azure_options(name: str, base_url: str) -> dict[str, Any]:
    if not (base_url and os.environ.get("AZURE_OPENAI_API_KEY", os.environ.get("AZURE_OPENAI_AD_TOKEN"))):
        raise ModelError(
            f"--model azure_openai:{name}: no key or endpoint. Set AZURE_OPENAI_API_KEY and AZURE_OPENAI_ENDPOINT."
        )
    version = os.environ.get("OPENAI_API_VERSION", _AZURE_VERSION)
    return {"azure_endpoint": base_url, "azure_deployment": name, "api_version": version}
