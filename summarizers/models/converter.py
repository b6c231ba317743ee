"""Writes a model in int8 for ONNX Runtime, with all that is needed to run it without transformers."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file

from summarizers.models.checkpoints import read_model, read_tokenizer
from summarizers.models.graphs import OnnxGraph, Value, array, in_int8
from summarizers.models.hub import TARGET_TOKENS, adapter_folder
from summarizers.models.roles import POINTER, TAGGER

# BART numbers its tokens from the commonest, after the special ones.
_COMMONEST = 1000


def convert(name: str, auto_class: str, folder: Path) -> None:
    tokenizer = read_tokenizer(name)
    model = read_model(name, auto_class, tokenizer)
    tokenizer.save_pretrained(folder)
    model.config.save_pretrained(folder)
    if model.config.is_encoder_decoder:
        (folder / "generation_config.json").write_text(model.generation_config.to_json_string())
        usual = _usual_tokens(adapter_folder(name) or Path(name), tokenizer, model.config.vocab_size)
        _write_bart_encoder(model, folder / "encoder.onnx")
        _write_bart_step(model, usual, folder / "step.onnx")
        tables = {"usual": usual, "token_biases": array(model.final_logits_bias)[0]}
    else:
        _write_bert(model, auto_class, folder / "encoder.onnx")
        tables = {}
    tables["embeddings"], tables["scales"] = in_int8(array(model.get_input_embeddings().weight))
    save_file(tables, folder / "tokens.safetensors")


def _usual_tokens(source: Path, tokenizer: Any, size: int) -> np.ndarray:
    """The tokens that a writer may use whatever its input is. Scoring all 50,000 is a third of a step."""
    if not (source / TARGET_TOKENS).is_file():
        return np.arange(size)
    targets = (source / TARGET_TOKENS).read_text(encoding="utf-8").split()
    return np.union1d(
        np.arange(min(size, _COMMONEST)), np.array(tokenizer.convert_tokens_to_ids(targets), int)
    )


def _placed(graph: OnnxGraph, states: Value, table: np.ndarray, name: str = "positions") -> Value:
    return graph.op("Add", states, graph.op("Gather", table, graph.input(name, np.int64)))


def _write_bert(model: Any, auto_class: str, path: Path) -> None:
    """RoBERTa too. The graph gives the head's logits, or without a head the states."""
    config, embeddings = model.config, model.base_model.embeddings
    graph = OnnxGraph(config.num_attention_heads, config.hidden_size, config.intermediate_size)
    skipped = config.pad_token_id + 1 if config.model_type == "roberta" else 0
    states = _placed(graph, graph.input("embedded"), array(embeddings.position_embeddings.weight)[skipped:])
    # RoBERTa has one type, which both texts of a pair get.
    types = array(embeddings.token_type_embeddings.weight)
    states = _placed(graph, states, np.resize(types, (max(2, len(types)), types.shape[1])), "types")
    states, mask = graph.normed(states, embeddings.LayerNorm), graph.input("mask", np.int32)
    head, layers = _head(model, auto_class), model.base_model.encoder.layer
    for layer in layers:
        asking = asked = graph.rounded(states)
        if len(head) == 2 and layer is layers[-1]:  # a classifier reads only the first token's last state
            states = graph.op("Gather", states, np.zeros(1, np.int64), axis=1)
            asking = graph.rounded(states)
        own, after = layer.attention.self, layer.attention.output
        [seen] = graph.attention(asking, asked, (own.query, own.key, own.value), mask)
        states = graph.added(states, seen, after.dense, after.LayerNorm)
        states = graph.feed_forward(
            states, layer.intermediate.dense, layer.output.dense, layer.output.LayerNorm
        )
    for number, layer in enumerate(head):
        states = graph.op("Tanh", graph.reshaped(states, 0, -1)) if number else states
        states = graph.op("Add", graph.op("MatMul", states, array(layer.weight).T), array(layer.bias))
    graph.save(path, [states])


def _head(model: Any, auto_class: str) -> list[Any]:
    """Its layers. Both families' classifiers have two, with tanh between them."""
    if model is model.base_model:
        return []
    if auto_class in (POINTER, TAGGER):
        return [model.qa_outputs if auto_class == POINTER else model.classifier]
    if model.config.model_type == "bert":
        return [model.base_model.pooler.dense, model.classifier]
    return [model.classifier.dense, model.classifier.out_proj]


def _bart_input(graph: OnnxGraph, half: Any) -> Value:
    states = graph.op("Mul", graph.input("embedded"), np.float32(half.embed_tokens.embed_scale))
    positions = array(half.embed_positions.weight)[half.embed_positions.offset :]
    return graph.normed(_placed(graph, states, positions), half.layernorm_embedding)


def _bart_self_attention(graph: OnnxGraph, states: Value, layer: Any, **options: Any) -> list[Value]:
    own, rounded = layer.self_attn, graph.rounded(states)
    seen, *kept = graph.attention(rounded, rounded, (own.q_proj, own.k_proj, own.v_proj), **options)
    return [graph.added(states, seen, own.out_proj, layer.self_attn_layer_norm), *kept]


def _write_bart_encoder(model: Any, path: Path) -> None:
    """The graph gives each decoder layer's keys and values for the source: (texts, heads, tokens, size)."""
    graph = OnnxGraph(
        model.config.encoder_attention_heads, model.config.d_model, model.config.encoder_ffn_dim
    )
    states, mask = _bart_input(graph, model.model.encoder), graph.input("mask", np.int32)
    for layer in model.model.encoder.layers:
        [states] = _bart_self_attention(graph, states, layer, mask=mask)
        states = graph.feed_forward(states, layer.fc1, layer.fc2, layer.final_layer_norm)
    rounded, heads = graph.rounded(states), model.config.decoder_attention_heads
    source = [
        graph.op("Transpose", graph.reshaped(graph.linear(rounded, own), 0, 0, heads, -1), perm=[0, 2, 1, 3])
        for layer in model.model.decoder.layers
        for own in (layer.encoder_attn.k_proj, layer.encoder_attn.v_proj)
    ]
    graph.save(path, source)


def _write_bart_step(model: Any, usual: np.ndarray, path: Path) -> None:
    """One more token for each beam. States are (texts, beams, width), so a text's beams share its source.

    The graph gives the log probabilities of the `usual` tokens and then of each text's own, and the new past.
    """
    width = model.config.d_model
    graph = OnnxGraph(model.config.decoder_attention_heads, width, model.config.decoder_ffn_dim)
    states = _bart_input(graph, model.model.decoder)
    shape, mask, parents = (
        graph.op("Shape", states),
        graph.input("mask", np.int32),
        graph.input("parents", np.int64),
    )
    present = []
    for number, layer in enumerate(model.model.decoder.layers):
        places = (2 * number, 2 * number + 1)
        past = [graph.op("Gather", graph.input(f"past_{place}"), parents) for place in places]
        states, *kept = _bart_self_attention(graph, graph.reshaped(states, -1, 1, width), layer, past=past)
        present += kept
        states, cross = graph.op("Reshape", states, shape), layer.encoder_attn
        queries = graph.linear(graph.rounded(states), cross.q_proj)
        source = [graph.input(f"source_{place}") for place in places]
        seen = graph.op("MultiHeadAttention", queries, *source, "", mask, num_heads=graph.heads)
        states = graph.added(states, seen, cross.out_proj, layer.encoder_attn_layer_norm)
        states = graph.feed_forward(states, layer.fc1, layer.fc2, layer.final_layer_norm)
    logits = graph.op(
        "Concat",
        graph.product(graph.rounded(states), array(model.lm_head.weight)[usual]),
        graph.op("MatMul", states, graph.input("own_tokens")),
        axis=-1,
    )
    graph.save(path, [graph.op("LogSoftmax", graph.op("Add", logits, graph.input("biases"))), *present])
