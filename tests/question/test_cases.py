"""The card of each message in training/cases/messages.jsonl. `signs` is null where either answer is fair."""

import json
import re
from pathlib import Path

import pytest

from summarizers import summarize_question
from summarizers.question.reading import read_message

_FILE = Path(__file__).parents[2] / "training" / "cases" / "messages.jsonl"
CASES = [json.loads(line) for line in _FILE.read_text(encoding="utf-8").splitlines()]


def has_its_asks(case, summary):
    found = [bool(re.search(pattern, summary, re.IGNORECASE)) for pattern in case["keep"] + case["never"]]
    return found == [True] * len(case["keep"]) + [False] * len(case["never"]) and len(summary.split()) <= 40


@pytest.fixture(scope="module")
def cards():
    """In int8, which writes ten times as fast. No test on them hangs on one case."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("MEDBRIEF_PRECISION")
        return [(case, summarize_question(case["message"])) for case in CASES]


@pytest.fixture(scope="module")
def signs():
    return [(case, " ".join(line.text for line in read_message(case["message"]).dangers)) for case in CASES]


def test_every_danger_sign_is_quoted(signs):
    for case, quoted in signs:
        assert all(sign in quoted for sign in case["signs"] or ()), case["id"]


def test_no_harmless_message_is_flagged(signs):
    assert [case["id"] for case, quoted in signs if case["signs"] == [] and quoted] == []


def test_35_of_the_39_have_their_asks(cards):
    failed = [case["id"] for case, card in cards if not has_its_asks(case, card.summary)]
    assert len(failed) <= 4, failed


def test_a_quotation_is_what_stands_at_its_span(cards):
    for case, card in cards:
        for own in card.also_mentioned + card.facts:
            assert case["message"][own.start : own.end].split() == own.text.split()
        assert all(statement.sources for statement in card.statements) and card.routes
