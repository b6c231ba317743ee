"""Builds the model that a recipe describes: added tokens, LoRA and freezing (Zhu et al. 2021, section 4)."""

import math
import re
from typing import Any

import peft
import torch
import transformers

from summarizers.models.checkpoints import import_bitsandbytes, make_room_for_tokens
from summarizers.models.hub import PINNED, BaseWeights, commit_of
from training.kit.recipe import Recipe

# BART and PEGASUS call them layers, T5 blocks, and BERT layer.
_LAYER = re.compile(r"\.(?:layers|block|encoder\.layer)\.(\d+)\.")
_PEFT_TASKS = {
    "generator": "SEQ_2_SEQ_LM",
    "classifier": "SEQ_CLS",
    "pointer": "QUESTION_ANS",
    "tagger": "TOKEN_CLS",
}
_HEADS = {"pointer": ["qa_outputs"], "tagger": ["classifier"]}
_MOSTLY_OFF = -2.0


def build_model(recipe: Recipe) -> tuple[Any, Any]:
    """The model and its tokenizer."""
    options = {"dtype": torch.float32, "revision": PINNED.get(recipe.model), **recipe.model_config}
    tokenizer = transformers.AutoTokenizer.from_pretrained(recipe.model, revision=options["revision"])
    if recipe.kind == "generator":
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(recipe.model, **options)
        model.generation_config.max_new_tokens = recipe.max_output_tokens
        if recipe.data == "meqsum-and-written":
            model.generation_config.no_repeat_ngram_size = 0  # two asks may open with the same words
    elif recipe.kind == "pointer":
        model = transformers.AutoModelForQuestionAnswering.from_pretrained(recipe.model, **options)
    elif recipe.kind == "tagger":
        model = transformers.AutoModelForTokenClassification.from_pretrained(recipe.model, **options)
        torch.nn.init.constant_(model.classifier.bias, _MOSTLY_OFF)
    else:
        model = transformers.AutoModelForSequenceClassification.from_pretrained(recipe.model, **options)
        if model.config.num_labels != 2:
            # Cross-entropy (eq. 2) on each logit. An MS MARCO checkpoint's one would default to regression.
            model.config.problem_type = "multi_label_classification"
        if model.config.num_labels > 2:
            # Most labels are off. Left to learn that, the encoder collapses to one output for every text.
            torch.nn.init.constant_(_last_layer(model).bias, -math.log(model.config.num_labels - 1))
    new_ids = _add_tokens(model, tokenizer, list(recipe.added_tokens))
    if recipe.lora_rank:
        import_bitsandbytes()
        config = peft.LoraConfig(
            r=recipe.lora_rank,
            lora_alpha=2 * recipe.lora_rank,
            target_modules="all-linear",
            exclude_modules=_HEADS.get(recipe.kind),
            task_type=_PEFT_TASKS[recipe.kind],
            trainable_token_indices=new_ids or None,
        )
        # The adapter records its base's commit, and is served on that one.
        model = peft.get_peft_model(
            model, config, revision=commit_of(BaseWeights(recipe.model, options["revision"]))
        )
    _freeze(model, recipe)
    return model, tokenizer


def _last_layer(model: Any) -> Any:
    return getattr(model.classifier, "out_proj", model.classifier)


def _add_tokens(model: Any, tokenizer: Any, tokens: list[str]) -> list[int]:
    tokenizer.add_tokens(tokens)
    make_room_for_tokens(model, tokenizer)
    return list(tokenizer.convert_tokens_to_ids(tokens))


def _freeze(model: Any, recipe: Recipe) -> None:
    embeddings = {
        id(weight)
        for module in model.modules()
        if isinstance(module, torch.nn.Embedding)
        for weight in module.parameters()
    }
    for name, weight in model.named_parameters():
        layer = _LAYER.search(name)
        in_encoder = "encoder" in name.split(".")
        if (
            (recipe.freeze_embeddings and id(weight) in embeddings)
            or (recipe.freeze_encoder and in_encoder)
            or (layer and int(layer[1]) < recipe.freeze_layers)
        ):
            weight.requires_grad_(False)
