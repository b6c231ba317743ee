"""What was trained with commit f321b67 gives the values that it gave then."""

import json
from pathlib import Path

import pytest
from transformers.trainer_utils import get_last_checkpoint

import summarizers
from summarizers.models.torch_engine import TorchWriter
from training.__main__ import main

STORED = Path(__file__).parent / "stored"
VARIABLES, CALLS = json.loads((STORED / "calls.json").read_bytes()).values()
pytestmark = pytest.mark.usefixtures("stored")


@pytest.fixture
def written(monkeypatch):
    """Each input that a writer gets, with its best output and that one's log probability."""
    found, beams = [], TorchWriter.beams

    def watched(writer, prompts, *rest):
        results = beams(writer, prompts, *rest)
        found.extend([prompt, *own[0]] for prompt, own in zip(prompts, results, strict=True))
        return results

    monkeypatch.setattr(TorchWriter, "beams", watched)
    return found


def repeated(call, monkeypatch):
    for name, value in VARIABLES.items():
        monkeypatch.setenv(name, value)
    result = getattr(summarizers, f"summarize_{call['task']}")(**call["arguments"]).to_dict()
    return result | {"scores": [sentence["score"] for sentence in result["sentences"]]}


@pytest.mark.parametrize("call", CALLS, ids=lambda call: f"{call['task']}-{call['arguments']['method']}")
def test_each_variables_model_gets_the_same_input_and_gives_the_same_values(call, written, monkeypatch):
    result = repeated(call, monkeypatch)
    for key, value in call["values"].items():
        assert result[key] == (value if key in ("focus", "types") else pytest.approx(value, abs=1e-5))
    assert written == [[*texts, pytest.approx(score, abs=1e-3)] for *texts, score in call["written"]]


@pytest.mark.usefixtures("on_cpu")
def test_the_adapters_also_run_in_int8_which_is_the_default(monkeypatch):
    monkeypatch.delenv("MEDBRIEF_PRECISION")
    monkeypatch.setenv("MEDBRIEF_CACHE", "cache")
    calls = {call["arguments"]["method"]: call for call in CALLS}
    ensemble, routed = (repeated(calls[method], monkeypatch) for method in ("ensemble", "raw-routed"))
    assert ensemble["scores"] == pytest.approx(calls["ensemble"]["values"]["scores"], abs=0.02)
    assert routed["router"] == pytest.approx(calls["raw-routed"]["values"]["router"], abs=0.02)
    assert routed["proposals"][0]["statements"] and list(Path("cache").iterdir())


def test_a_stopped_run_goes_on_from_its_checkpoint(monkeypatch):
    def losses():
        last = get_last_checkpoint("run")
        return json.loads(Path(last, "trainer_state.json").read_bytes())["log_history"]

    before = losses()
    assert main(json.loads(Path("run/command.json").read_bytes())) == 0
    # The log has the time that the first epoch's evaluation took, which no new run would repeat.
    assert losses()[: len(before)] == before and losses()[-1]["epoch"] == 2
    monkeypatch.setenv("MEDBRIEF_REPORT_GENERAL", "run/best")
    assert summarizers.summarize_report("A 5 mm cyst.", method="raw-general").proposals
