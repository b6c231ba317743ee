"""Asks the host's own language model, through any endpoint that speaks the OpenAI chat protocol."""

import os
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from summarizers.errors import ModelError, ServerError

if TYPE_CHECKING:
    import openai

REQUESTS_AT_ONCE = 8
# A reply that is empty or cut off is asked for once more, with the next of these limits.
_TOKEN_LIMITS = (512, 2048)
_RETRIES = 2
_SECONDS = 120.0


def address() -> str | None:
    """The host and port that text is sent to, or None if no server is set."""
    url = _setting("URL")
    return (urlsplit(url).netloc.rpartition("@")[2] or url) if url else None


def model_name() -> str:
    return _setting("MODEL")


def write(prompt: str, text: str, length: str | None = None) -> str:
    """The model's reply to `text`, under the instructions in prompts/`prompt`.txt."""
    url = _setting("URL")
    if not url.lower().startswith(("http://", "https://")) or not model_name():
        raise ModelError(
            "The method 'server' needs MEDBRIEF_SERVER_URL, such as http://127.0.0.1:8080/v1, "
            "and MEDBRIEF_SERVER_MODEL. Only the host can set them."
        )
    instructions = _prompt(prompt) + (_prompt("length").format(length=length) if length else "")
    for limit in _TOKEN_LIMITS:
        reply, is_whole = _ask(_client(url, _setting("KEY"), _SECONDS), instructions, text, limit)
        if is_whole and any(map(str.isalnum, reply)):
            return reply
    raise ServerError(
        f"The reply of the server at {address()} was {'empty' if is_whole else 'cut off'}, twice."
    )


def _setting(name: str) -> str:
    return os.environ.get(f"MEDBRIEF_SERVER_{name}", "").strip()


def _prompt(name: str) -> str:
    return files("summarizers").joinpath("prompts", f"{name}.txt").read_text(encoding="utf-8")


@cache
def _client(url: str, key: str, seconds: float) -> "openai.OpenAI":
    import openai

    # Neither a proxy nor a redirect may take the text to another host than the one that the page names.
    http = openai.DefaultHttpxClient(
        follow_redirects=False, mounts={"all://": None, "http://": None, "https://": None}
    )
    # Left alone, the client would send the key and the account that the host has with OpenAI.
    unsent: Any = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project"], openai.omit)
    return openai.OpenAI(
        base_url=url,
        api_key=key or "none",
        default_headers=unsent,
        timeout=seconds,
        max_retries=_RETRIES,
        http_client=http,
    )


def _ask(client: "openai.OpenAI", instructions: str, text: str, limit: int) -> tuple[str, bool]:
    """The reply, and whether it is whole. A server's own error text may quote the input, so it is dropped."""
    import openai

    try:
        choice = client.chat.completions.create(
            model=model_name(),
            messages=[{"role": "system", "content": instructions}, {"role": "user", "content": text}],
            temperature=0,
            max_tokens=limit,
        ).choices[0]
        # Some servers leave a model's reasoning in its reply.
        reply = (choice.message.content or "").rpartition("</think>")[2]
        return reply, choice.finish_reason not in ("length", "content_filter")
    except openai.APITimeoutError:
        problem = f"gave no reply in {_SECONDS:g} seconds, {_RETRIES + 1} times"
    except openai.APIConnectionError:
        problem = "can't be reached. Check MEDBRIEF_SERVER_URL, and that the server is running"
    except openai.APIStatusError as error:
        problem = f"answered with status {error.status_code}. {_advice(error.status_code)}"
    except (openai.APIError, AttributeError, LookupError, TypeError, ValueError):
        problem = "gave no chat completion. Check MEDBRIEF_SERVER_URL, which usually ends in /v1"
    raise ServerError(f"The server at {address()} {problem}.")


def _advice(status: int) -> str:
    if status in (401, 403):
        return "Check MEDBRIEF_SERVER_KEY"
    if status in (400, 413):
        return "The text may be too long for its model"
    if status == 429 or status >= 500:
        return f"It was tried {_RETRIES + 1} times"
    return "Check MEDBRIEF_SERVER_URL and MEDBRIEF_SERVER_MODEL"
