import inspect
import math
from dataclasses import replace

import pytest
import torch

from summarizers.passage.hscm import HSCM, Config, Encoded, align
from training.evaluation.passage import ABLATIONS

SMALL = Config(embeddings="", embedding_size=6, filter_input=4, filters=(3,) * 7, hidden=5)


def model(**options):
    torch.manual_seed(0)
    built = HSCM(replace(SMALL, **options)).eval()
    for weight in built.parameters():
        torch.nn.init.normal_(weight, std=0.5)  # large enough for a leak to show
    return built


def case(question, *sentences):
    return Encoded(
        torch.randn(question, 6), [torch.randn(size, 6) for size in sentences], torch.randn(len(sentences), 2)
    )


def test_attention_matches_a_case_worked_by_hand():
    # The dot products are [[ln 3, 0], [0, 0]].
    question, sentence = torch.tensor([[[math.log(3), 0], [0, 0]]]), torch.eye(2)[None]
    real = torch.ones(1, 2, dtype=torch.bool)
    over_sentence, over_question = align(question, sentence, real, real, 1.0)
    assert torch.allclose(over_sentence[0], torch.tensor([[0.75, 0.25], [0.5, 0.5]]))
    assert torch.allclose(over_question[0], torch.tensor([[0.75, 0.5], [0.25, 0.5]]))


@pytest.mark.parametrize(
    "options", [*ABLATIONS.values(), {"features": 2}, {"projection": 4}, {"projection": 5}]
)
def test_padding_never_affects_a_result(options):
    hscm = model(**options)
    short = case(2, 1, 3)
    alone, padded = hscm([short]), hscm([case(9, 12, 2, 8, 4), short])
    assert torch.allclose(alone.logits[0], padded.logits[1, :2], atol=1e-5)
    assert torch.allclose(alone.attention[0], padded.attention[1, :2, :2], atol=1e-5)
    assert padded.mask[1].tolist() == [True, True, False, False]


def test_after_the_projection_the_word_level_is_the_papers_with_no_scale():
    words, example = model(projection=4).word_level, case(3, 5)
    q, a = words.project(example.question), words.project(example.sentences[0])
    assert torch.allclose(words.attention(example.question, example.sentences[0]), (q @ a.T).softmax(dim=1))
    compared = []
    words.filters[0].register_forward_hook(lambda _, given, out: compared.append(given[0][0].T))
    words([example.question], example.sentences)
    assert torch.allclose(compared[0], q * ((q @ a.T).softmax(dim=1) @ a), atol=1e-5)
    assert torch.allclose(compared[1], a * ((a @ q.T).softmax(dim=1) @ q), atol=1e-5)


def test_the_decoder_reads_its_own_decisions_and_no_label():
    hscm, inputs, states = model(), [], []
    hscm.decoder.register_forward_hook(lambda _, given, out: inputs.append(given[0]))
    hscm.answer_lstm.register_forward_hook(lambda _, given, out: states.append(out[0]))
    logits = hscm([case(3, 4, 4, 4)]).logits
    assert torch.allclose(torch.stack(inputs[1:], dim=1), logits[:, :-1, None].sigmoid() * states[0][:, :-1])
    assert list(inspect.signature(hscm.forward).parameters) == ["cases"]
    assert list(Encoded.__annotations__) == ["question", "sentences", "features"]


def test_each_sentence_gets_its_own_question_vector_unless_the_word_level_is_off():
    example = case(3, 4, 4)
    for switch in (True, False):
        questions, _ = model(word_level=switch).word_level([example.question] * 2, example.sentences)
        assert torch.allclose(questions[0], questions[1]) != switch


def test_later_sentences_reach_earlier_ones_only_through_the_sentence_level():
    example = case(3, 4, 4)
    other = replace(example, sentences=[example.sentences[0], torch.randn(4, 6)])
    for switch in (True, False):
        first = model(sentence_level=switch)([example, other]).logits[:, 0]
        assert torch.allclose(first[0], first[1]) != switch


def test_saved_weights_load(tmp_path):
    hscm, example = model(features=2, projection=4), case(3, 4, 5)
    hscm.save(tmp_path)
    assert torch.allclose(HSCM.from_folder(tmp_path)([example]).logits, hscm([example]).logits, atol=0.02)
