import json

import httpx
import pytest

from summarizers import summarize_answers, summarize_passage, summarize_question, summarize_report

REPORT, ANSWER = "Small left effusion. No pneumothorax.", "Rest helps. Ice helps too. We open at nine."


def call(app, route, body):
    """The event's name and its data, by the two plain requests that the docs give for curl."""
    url = f"{app.local_url}gradio_api/call/{route}"
    event_id = httpx.post(url, json=body).json()["event_id"]
    event, data = httpx.get(f"{url}/{event_id}", timeout=120).text.strip().splitlines()[-2:]
    return event.removeprefix("event: "), json.loads(data.removeprefix("data: "))


@pytest.mark.parametrize("data", [[REPORT], [REPORT, None], [REPORT, "Cough."]])
def test_the_last_arguments_may_be_left_out(app, data):
    assert call(app, "report", {"data": data}) == ("complete", [summarize_report(*data).to_dict()])


@pytest.mark.parametrize(
    ("name", "function", "arguments"),
    [
        (
            "answers",
            summarize_answers,
            {"question": "Why?", "answers": [ANSWER], "method": "markov", "w": 0.5},
        ),
        ("answers", summarize_answers, {"question": "What helps?", "answers": [ANSWER], "words": 3}),
        (
            "passage",
            summarize_passage,
            {"question": "Why?", "passage": ANSWER, "method": "lead", "sentences": 1},
        ),
        ("question", summarize_question, {"message": "What helps gout?", "method": "own-words"}),
        ("report", summarize_report, {"report": REPORT, "method": "rules"}),
    ],
)
def test_a_draft_and_the_options_work_by_name(app, client, name, function, arguments):
    arguments = arguments | {"draft": "Small right effusion."}
    expected = function(**arguments).to_dict()
    assert expected["audit"] is not None
    assert call(app, f"v2/{name}", arguments) == ("complete", [expected])
    assert client.predict(**arguments, api_name=f"/{name}") == expected


@pytest.mark.parametrize(
    ("name", "function", "case", "options"),
    [
        ("answers", summarize_answers, ["What helps?", [ANSWER]], 5),
        ("passage", summarize_passage, ["What helps?", ANSWER], 4),
        ("question", summarize_question, ["What helps gout?"], 2),
        ("report", summarize_report, [REPORT], 3),
    ],
)
def test_explain_is_the_last_argument(app, name, function, case, options):
    expected = function(*case, explain=True).to_dict()
    assert expected["explanation"]["roles"]
    assert call(app, name, {"data": [*case, *[None] * options, True]}) == ("complete", [expected])


@pytest.mark.parametrize(
    ("route", "body", "advice"),
    [
        ("report", {"data": []}, "The report is empty"),
        ("v2/report", {"report": REPORT, "method": "best"}, "Unknown method"),
        ("v2/report", {"report": REPORT, "draft": 3}, "must be text"),
        ("v2/report", {"report": REPORT, "explain": "no"}, "true or false"),
        ("v2/passage", {"question": "Why?", "passage": ANSWER, "words": "ten"}, "whole number"),
    ],
)
def test_a_bad_argument_gets_its_advice(app, route, body, advice):
    event, data = call(app, route, body)
    assert event == "error" and advice in data["error"]


@pytest.mark.parametrize("body", [{}, {"report": REPORT, "text": REPORT}])
def test_a_missing_or_unknown_name_gets_the_list_of_names(app, body):
    response = httpx.post(f"{app.local_url}gradio_api/call/v2/report", json=body)
    assert response.status_code == 422 and "report, background, draft" in response.json()["error"]
