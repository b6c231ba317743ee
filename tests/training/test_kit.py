import json
from dataclasses import replace

import pytest
import torch
import transformers

from summarizers import InputError
from summarizers.models.generation import generate
from summarizers.models.loading import load_writer
from summarizers.models.roles import Role
from training.__main__ import main
from training.back_translation import back_translate
from training.data.reports import split_of
from training.evaluation import techniques
from training.kit.adversarial import AdversarialTrainer, perturbed, worst_noise
from training.kit.model import build_model
from training.kit.recipe import RECIPES, Recipe, from_settings, read_settings
from training.kit.train import Example, encode, train

EXAMPLES = [Example("left lung mass", "mass", 0), Example("lungs are clear", "no disease", 1)] * 4
BART_SIZES = {
    "d_model": 32,
    "encoder_layers": 2,
    "decoder_layers": 2,
    "encoder_ffn_dim": 32,
    "decoder_ffn_dim": 32,
    "dropout": 0.0,
}
FAMILIES = {
    "bart": (transformers.BartConfig, BART_SIZES),
    # At the usual size, random word vectors are lost under PEGASUS's fixed position vectors.
    "pegasus": (transformers.PegasusConfig, BART_SIZES | {"scale_embedding": True, "init_std": 0.1}),
    "t5": (
        transformers.T5Config,
        {"d_model": 32, "d_ff": 32, "d_kv": 8, "num_layers": 2, "dropout_rate": 0.0},
    ),
}


@pytest.fixture(autouse=True)
def unconverted(monkeypatch):
    monkeypatch.setenv("MEDBRIEF_PRECISION", "float32")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A recipe for a tiny random model of each family."""
    words = [
        "<s>",
        "<pad>",
        "</s>",
        "<unk>",
        "left",
        "lung",
        "lungs",
        "mass",
        "are",
        "clear",
        "no",
        "disease",
    ]
    special = {
        "cls_token": "<s>",
        "pad_token": "<pad>",
        "sep_token": "</s>",
        "unk_token": "<unk>",
        "mask_token": "<unk>",
    }
    tokenizer = transformers.BertTokenizer(
        {word: index for index, word in enumerate(words)},
        model_input_names=["input_ids", "attention_mask"],
        **special,
    )
    ids = {"pad_token_id": 1, "eos_token_id": 2, "decoder_start_token_id": 2, "vocab_size": len(words)}
    recipes = {}
    for family, (config, sizes) in FAMILIES.items():
        folder = tmp_path_factory.mktemp(family)
        torch.manual_seed(0)
        model = transformers.AutoModelForSeq2SeqLM.from_config(config(**sizes, **ids))
        model.generation_config.forced_eos_token_id = 2
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        recipes[family] = Recipe(
            model=str(folder), data="openi", lora_rank=0, epochs=1, batch_size=4, learning_rate=0.01
        )
    return recipes


def role(folder):
    return Role("test model", "UNSET", str(folder), "AutoModelForSeq2SeqLM")


def changed(recipe, folder):
    """The names of the weights that one run moves."""
    before = dict(load_writer(role(recipe.model)).model.named_parameters())
    after = load_writer(role(train(recipe, EXAMPLES, EXAMPLES, folder))).model
    return {name for name, weight in after.named_parameters() if not torch.equal(weight, before[name])}


@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_learns(tiny, family, tmp_path):
    best = train(replace(tiny[family], epochs=25, patience=25), EXAMPLES * 2, EXAMPLES[:2], tmp_path)
    assert [generate(role(best), example.source)[0][0].text for example in EXAMPLES[:2]] == [
        "mass",
        "no disease",
    ]


@pytest.mark.parametrize("family", FAMILIES)
def test_lora_moves_only_linear_layers(tiny, family, tmp_path):
    moved = changed(replace(tiny[family], lora_rank=2), tmp_path)
    assert moved and not [name for name in moved if "norm" in name or "shared" in name]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(
    ("option", "frozen", "free"),
    [
        ({"freeze_embeddings": True}, ("shared", "embed_"), "encoder."),
        ({"freeze_encoder": True}, ("encoder.layers", "encoder.block"), "decoder."),
        ({"freeze_layers": 1}, ("layers.0.", "block.0."), ".1."),
    ],
)
def test_frozen_weights_stay(tiny, family, option, frozen, free, tmp_path):
    moved = changed(replace(tiny[family], **option), tmp_path)
    assert not [name for name in moved if any(part in name for part in frozen)]
    assert [name for name in moved if free in name]


@pytest.mark.parametrize("family", FAMILIES)
def test_pgd_noise_is_bounded_and_worse_than_random(tiny, family):
    model, tokenizer = build_model(tiny[family])
    batch = transformers.DataCollatorForSeq2Seq(tokenizer)(encode(tiny[family], tokenizer, EXAMPLES[:2]))
    noise = worst_noise(model, batch, steps=3, radius=0.05)

    def loss(noise):
        with perturbed(model, noise):
            return model(**batch).loss

    assert noise.norm(dim=(1, 2)).max() <= 0.0501
    assert loss(noise) > max(model(**batch).loss, loss(torch.randn_like(noise).renorm(2, 0, 0.05)))


def test_a_seed_repeats_and_each_option_changes_the_run(tiny, tmp_path):
    def weights(name, **options):
        best = train(replace(tiny["bart"], **options), EXAMPLES, EXAMPLES, tmp_path / name)
        return (best / "model.safetensors").read_bytes()

    plain = weights("plain")
    assert weights("again") == plain
    assert weights("pgd", pgd_steps=2) != plain
    assert weights("adafactor", optimizer="adafactor") != plain
    state = torch.load(next((tmp_path / "adafactor").glob("checkpoint-*/optimizer.pt")))["state"]
    assert any("exp_avg_sq_row" in moments for moments in state.values())


@pytest.mark.parametrize("rank", [0, 2])
def test_an_added_token_and_the_output_cap_reach_the_user(tiny, rank, tmp_path):
    recipe = replace(tiny["bart"], added_tokens=["____"], max_output_tokens=3, lora_rank=rank)
    examples = [Example("____ lung", "____ mass mass mass", 0)] * 8
    best = role(train(recipe, examples, examples, tmp_path))
    assert load_writer(best).tokenizer.tokenize("____") == ["____"]
    assert len(encode(recipe, load_writer(best).tokenizer, examples)[0]["labels"]) == 3
    assert max(len(beam.text.split()) for beam in generate(best, "____ lung")[0]) <= 3


def test_an_interrupted_run_resumes_to_the_same_weights(tiny, tmp_path, monkeypatch):
    recipe = replace(tiny["bart"], epochs=3)
    whole = train(recipe, EXAMPLES, EXAMPLES, tmp_path / "whole")
    steps, step = [], AdversarialTrainer.training_step

    def interrupt_once(*arguments):
        steps.append(1)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return step(*arguments)

    monkeypatch.setattr(AdversarialTrainer, "training_step", interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        train(recipe, EXAMPLES, EXAMPLES, tmp_path / "broken")
    with pytest.raises(InputError, match="other settings"):
        train(replace(recipe, seed=1), EXAMPLES, EXAMPLES, tmp_path / "broken")
    resumed = train(recipe, EXAMPLES, EXAMPLES, tmp_path / "broken")
    assert len(steps) == 7
    assert (resumed / "model.safetensors").read_bytes() == (whole / "model.safetensors").read_bytes()


def test_training_stops_when_the_held_out_loss_does(tiny, tmp_path):
    train(replace(tiny["bart"], epochs=30, learning_rate=0.0, patience=2), EXAMPLES, EXAMPLES, tmp_path)
    assert max(int(path.name.split("-")[1]) for path in tmp_path.glob("checkpoint-*")) == 6


def test_the_command_trains_a_specialist_on_its_class_only(tiny, tmp_path, monkeypatch):
    rows = [
        {"study_id": n, "findings": f"lung {n}", "impression": "No disease" if n % 2 else "mass"}
        for n in range(200)
    ]
    (tmp_path / "mediqa2021/Task3").mkdir(parents=True)
    (tmp_path / "mediqa2021/Task3/indiana_dev.json").write_text(json.dumps(rows))
    seen = []
    monkeypatch.setattr(
        "training.__main__.train",
        lambda recipe, examples, *rest: seen.extend(examples) or train(recipe, examples, *rest),
    )
    settings = ["--set", f"model='{tiny['bart'].model}'", "--set", "epochs=1"]
    assert (
        main(
            [
                "train",
                "report-normal",
                *settings,
                "--data-dir",
                str(tmp_path),
                "--output",
                str(tmp_path / "run"),
            ]
        )
        == 0
    )
    assert (tmp_path / "run/best/adapter_model.safetensors").is_file()
    assert {(example.target, split_of(example.source.removeprefix("Findings:"))) for example in seen} == {
        ("No disease", "train")
    }


def test_each_report_technique_is_trained_and_scored_against_the_plain_run(
    tiny, tmp_path, monkeypatch, capsys
):
    rows = [{"study_id": n, "findings": f"lung mass {n}", "impression": "mass"} for n in range(30)]
    (tmp_path / "mediqa2021/Task3").mkdir(parents=True)
    (tmp_path / "mediqa2021/Task3/indiana_dev.json").write_text(json.dumps(rows * 2))
    small = {"model": tiny["bart"].model, "max_output_tokens": 4, "learning_rate": 0.01, "epochs": 3}
    monkeypatch.setattr(techniques, "read_settings", lambda name: read_settings(name) | small)
    monkeypatch.setattr(techniques, "read_mesh_codes", lambda _: {str(n): ["Mass"] for n in range(30)})
    weights = set()

    def watched(*arguments):
        best = train(*arguments)
        weights.add((best / "model.safetensors").read_bytes())
        return best

    monkeypatch.setattr(techniques, "train", watched)
    assert main(["evaluate", "report-techniques", "--data-dir", str(tmp_path)]) == 0
    table, distinct = capsys.readouterr().out, sum(split_of(row["findings"]) == "validation" for row in rows)
    assert len(weights) == len(techniques.REPORT_TECHNIQUES)  # no technique is the plain run by another name
    assert table.startswith(f"Distinct findings: {distinct}\n") and "| plain | 100.0" in table
    assert f"| constant | 0 of {distinct} " in table


def test_findings_with_the_same_words_share_a_split():
    assert all(split_of(f"Nodule {n}.") == split_of(f" nodule  {n}") for n in range(50))


def test_shipped_recipes_read_and_a_typo_is_refused():
    paths = [path for path in RECIPES.glob("report-*.toml") if path.stem != "report-ranker"]
    assert all(from_settings(Recipe, read_settings(str(path))).model for path in paths)
    with pytest.raises(InputError, match="epoks"):
        from_settings(Recipe, read_settings("report-general", ["epoks=1"]))


def test_back_translation_goes_through_each_model_a_sentence_at_a_time(tiny, monkeypatch):
    steps = [{"model": tiny["t5"].model, "prefix": "no "}, {"model": tiny["bart"].model}]
    assert len(back_translate(["Lungs are clear. Left mass.", "Mass."], steps)) == 2
    monkeypatch.setattr(
        "training.back_translation._translate", lambda texts, name, prefix: [f"{prefix}<{t}>" for t in texts]
    )
    assert back_translate(["It hurts. Why?", "Mass."], steps) == [
        "<no <It hurts.>> <no <Why?>>",
        "<no <Mass.>>",
    ]
