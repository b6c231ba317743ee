"""Wrote `stored/`: what a user of commit f321b67 has on disk, and what that commit's code made of it.

It runs only on that code, and there is no need to run it again:

    git archive f321b67 | tar -x -C OLD
    cd tests/first_release/stored && PYTHONPATH=OLD MEDBRIEF_PRECISION=float32 python ../make_stored.py

The models are tiny and nearly random. They read single characters, so any change to their input shows.
"""

import json
import os
import shutil
import string
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import torch
import transformers

import summarizers
from summarizers.answers.stack import save_combiners
from summarizers.cli import main as medbrief
from summarizers.models.torch_engine import TorchWriter
from training import stack
from training.__main__ import main as training
from training.data.answers import AnswersCase
from training.kit import train as kit
from training.kit.recipe import RECIPES, Recipe, from_settings, read_settings

QUESTION = "What eases a sprain?"
ANSWERS = [
    "Rest eases a sprain. Ice takes the swelling down. It heals in weeks.",
    "A bandage eases the pain.",
]
ASKED = {"question": QUESTION, "answers": ANSWERS}
WRITTEN = {
    "question": "What is gout?",
    "answers": ["Gout is a form of arthritis. Men get it more often. Attacks last a week."],
}
PASSAGE = {"question": QUESTION, "passage": " ".join(ANSWERS)}
MESSAGE = {"message": "Can I take ibuprofen for my gout?"}
REPORT = {"report": "Small left effusion. The heart is normal.", "background": "Cough."}
CLEAR = {"report": "No mass."}
CASES = {
    "answers": ASKED | {"reference": "Rest eases a sprain."},
    "passage": PASSAGE,
    "question": {
        "message": "I have had diabetis for years, and today I have chest pain. "
        "I would like to know what the treatments are for diabetis. Please help."
    },
    "report": {
        "report": "FINDINGS: A 2 cm left pneumothorax. Calcified granuloma. IMPRESSION: Right pneumothorax.",
        "reference": "Left pneumothorax.",
    },
}
SECOND = {"answers": "lead", "passage": "lead", "question": "own-words", "report": "rules"}
BASES = {
    "answers-local": "bert",
    "answers-reverse": "bert",
    "answers-context": "bert",
    "answers-roberta": "roberta",
    "answers-paragraph": "bart",
    "question-focus": "bert",
    "question-type": "bert",
    "question-plain": "bart",
    "question-conditioned": "bart",
    "report-router": "bert",
    "report-general": "bart",
    "report-normal": "bart",
    "report-abnormal": "bart",
}
RUN = ["train", "recipes/report-general.toml", "--data-dir", "data", "--output", "run"]
RUN += [f"--set={line}" for line in ('model="bart"', 'data="mimic"', "lora_rank=1", "epochs=2")]


def write_json(path, value):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(value) + "\n")


def make_bases():
    letters = [*string.ascii_letters, *string.digits]
    names = ["<s>", "<pad>", "</s>", "<unk>", *string.punctuation, *letters, *(f"##{own}" for own in letters)]
    special = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>", "unk_token": "<unk>"}
    shared = {"vocab_size": len(names), "pad_token_id": 1, "max_position_embeddings": 258}
    encoder = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    encoder |= {"initializer_range": 0.3, "type_vocab_size": 2}
    sizes = {"layers": 1, "ffn_dim": 8, "attention_heads": 1}
    writer = {f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sizes.items()}
    torch.manual_seed(0)
    models = {
        "bert": transformers.BertModel(transformers.BertConfig(**shared, **encoder)),
        "roberta": transformers.RobertaModel(transformers.RobertaConfig(**shared, **encoder)),
        "bart": transformers.BartForConditionalGeneration(
            transformers.BartConfig(**shared, **writer, d_model=8, init_std=0.5)
        ),
    }
    for name, model in models.items():
        model.save_pretrained(name)
        transformers.BertTokenizer(
            {own: index for index, own in enumerate(names)},
            do_lower_case=False,
            mask_token="<unk>",
            model_input_names=["input_ids", "attention_mask", *["token_type_ids"] * (name != "bart")],
            **special,
        ).save_pretrained(name)


def fit(name, *changes, to=None):
    settings = read_settings(name, [f'model="{BASES[name]}"', "max_output_tokens=8", *changes])
    examples = [
        kit.Example(text, text, [float(label)] * 14 if name == "question-type" else label, span=(0, 4))
        for text, label in [(REPORT["report"], 0), ("Findings: No mass.", 1)] * 16
    ]
    best = kit.train(from_settings(Recipe, settings), examples, examples, Path("scratch", to or name))
    best.rename(Path("weights", to or name))
    os.environ[f"MEDBRIEF_{(to or name).upper().replace('-', '_')}"] = f"weights/{to or name}"


def make_weights():
    Path("weights").mkdir()
    for name in BASES:
        fit(name, "lora_rank=1", "learning_rate=0.03", f"epochs={20 if name == 'report-router' else 2}")
    fit("answers-local", "lora_rank=0", "epochs=1", to="scorer")
    os.environ |= {"MEDBRIEF_EMBEDDER": "bert", "MEDBRIEF_ANSWERS_STACK": "weights/answers-stack"}
    cases = stack.score_cases([AnswersCase("1", QUESTION, ANSWERS, ANSWERS[1], "")])
    fitted = stack.fit_stack(stack.StackRecipe(kind="stack", hidden=2, steps=3), cases)
    weights = {name: number / 15 for number, name in enumerate(cases[0].member_rouge, 1)}
    save_combiners(Path("weights/answers-stack"), fitted, weights)
    shutil.rmtree("scratch")


def called(task, arguments):
    """With each writer's input and best beam. A prompt with no opening is the model's free choice."""
    written, beams = [], TorchWriter.beams

    def watched(writer, prompts, *rest):
        found = beams(writer, prompts, *rest)
        written.extend(
            [text, *own[0]] for (text, opening), own in zip(prompts, found, strict=True) if not opening
        )
        return found

    with patch.object(TorchWriter, "beams", watched):
        result = getattr(summarizers, f"summarize_{task}")(**arguments).to_dict()
    values = {key: result[key] for key in ("focus", "types", "router") if result.get(key)}
    if task in ("answers", "passage"):
        values["scores"] = [sentence["score"] for sentence in result["sentences"]]
    return {"task": task, "arguments": arguments, "values": values, "written": written}


def make_calls():
    methods = "stack ensemble markov markov-embedding local reverse context roberta mmr lead"
    calls = [called("answers", ASKED | {"method": method, "w": 0.5}) for method in methods.split()]
    calls += [called("answers", WRITTEN | {"method": "written", "sentences": 3})]
    calls += [called("passage", PASSAGE | {"method": method}) for method in ("cross-encoder", "mmr", "lead")]
    calls += [called("question", MESSAGE | {"method": method}) for method in ("raw-plain", "raw-conditioned")]
    calls += [called("report", REPORT | {"method": "raw-general"})]
    calls += [called("report", report | {"method": "raw-routed"}) for report in (REPORT, CLEAR)]
    variables = {name: value for name, value in os.environ.items() if value.startswith(("weights/", "bert"))}
    Path("calls.json").write_text(json.dumps({"variables": variables, "calls": calls}, indent=1) + "\n")


def make_run():
    """Stopped after the first of its two epochs."""
    rows = [
        {"study_id": size, "findings": f"A {size} mm cyst.", "background": "", "impression": "Cyst."}
        for size in range(40)
    ]
    write_json("data/mimic-cxr/train.json", rows)
    write_json("run/command.json", RUN)
    with (
        patch.object(transformers.EarlyStoppingCallback, "on_save", side_effect=KeyboardInterrupt),
        suppress(KeyboardInterrupt),
    ):
        training(RUN)
    for card in Path("run").rglob("README.md"):
        card.unlink()


def make_results():
    """With the shipped models."""
    for task, case in CASES.items():
        write_json(f"cases/{task}.jsonl", case | {"ward": "B"})
    Path("results").mkdir()
    for task in CASES:
        medbrief([task, f"cases/{task}.jsonl", "-o", f"results/{task}.jsonl", "--compare", SECOND[task]])
    for kind in ("csv", "xlsx", "txt"):
        medbrief(["report", "cases/report.jsonl", "-o", f"results/report.{kind}", "--compare", "rules"])
    with patch("summarizers.cli.write_output", side_effect=KeyboardInterrupt):
        medbrief(["report", "cases/report.jsonl", "-o", "results/stopped.jsonl", "--method", "rules"])


if __name__ == "__main__":
    kit.has_fast_bfloat16 = lambda: False
    shutil.copytree(RECIPES, "recipes")
    make_results()
    make_bases()
    make_run()
    make_weights()
    make_calls()
