"""The endpoints as the manual of commit f321b67 calls them: by position, with the task's fields alone."""

import pytest

import summarizers


@pytest.mark.parametrize(
    ("task", "arguments"),
    [
        ("answers", {"question": "What helps?", "answers": ["Ice helps.", "We open at nine."]}),
        ("passage", {"question": "What helps?", "passage": "Ice helps. We open at nine."}),
        ("question", {"message": "What helps gout?"}),
        ("report", {"report": "Small left pneumothorax."}),
        ("report", {"report": "No pneumothorax. Small left effusion.", "background": "Pneumothorax?"}),
    ],
)
def test_an_endpoint_takes_its_fields_in_their_order(client, task, arguments):
    expected = getattr(summarizers, f"summarize_{task}")(*arguments.values()).to_dict()
    assert client.predict(*arguments.values(), api_name=f"/{task}") == expected
    assert client.predict(**arguments, api_name=f"/{task}") == expected
