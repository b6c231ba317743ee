import pytest
import torch
import transformers

from summarizers.models.beam_search import BeamSearch

START, FIRST, END = 3, 0, 2


@pytest.mark.parametrize("seed", range(24))
@torch.no_grad()
def test_it_finds_the_beams_and_scores_of_transformers(seed):
    torch.manual_seed(seed)
    sizes = {f"{half}_{name}": 2 for half in ("encoder", "decoder") for name in ("layers", "attention_heads")}
    config = transformers.BartConfig(
        vocab_size=12, d_model=8, encoder_ffn_dim=8, decoder_ffn_dim=8, init_std=0.5, **sizes
    )
    model, source = transformers.BartForConditionalGeneration(config).eval(), torch.randint(4, 12, (1, 6))
    count, no_repeat, is_forced = 2 + seed % 3, seed // 2 % 4, seed % 2
    search = BeamSearch([START, FIRST][: 1 + is_forced], END, count=count, longest=8, no_repeat=no_repeat)
    while not search.is_done:
        before = search.beams
        logits = model(source.expand(len(before), -1), decoder_input_ids=torch.tensor(before)).logits
        parents = search.advance(logits[:, -1].log_softmax(-1).numpy())
        assert [before[parent] for parent in parents] == [beam[:-1] for beam in search.beams]
    model.generation_config.forced_eos_token_id = None
    expected = model.generate(
        source,
        decoder_start_token_id=START,
        forced_bos_token_id=FIRST if is_forced else None,
        num_beams=count,
        num_return_sequences=count,
        max_new_tokens=8,
        no_repeat_ngram_size=no_repeat,
        early_stopping=True,
        return_dict_in_generate=True,
        output_scores=True,
    )
    for (tokens, total), row, score in zip(
        search.best(), expected.sequences.tolist(), expected.sequences_scores.tolist(), strict=True
    ):
        assert (list(tokens), total / len(tokens)) == (
            row[1 : len(tokens) + 1],
            pytest.approx(score, abs=1e-4),
        )
