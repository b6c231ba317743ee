"""Writes transformer layers as ONNX graphs whose matrix products run in int8.

The graphs are written here, and not exported, because ONNX Runtime's own quantizer gives a whole batch one
scale. With a scale for each token, a text's result doesn't depend on the others in its batch.
"""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from torch import nn

_OPSETS = {"": 18, "com.microsoft": 1}
_FUSED = ("BiasGelu", "MatMulIntegerToFloat", "MultiHeadAttention")
_TINY = np.float32(1e-12)
_BLOCK = 16
# A state from -1 to 1 as an unsigned byte, which is what the fast kernels take.
_STEP, _ZERO = np.float32(1 / 127), np.uint8(128)

Value = str
"""The name of a tensor in a graph."""

Rounded = tuple[Value, Value]
"""States in 8 bits, and each token's scale."""


def array(tensor: Any) -> np.ndarray:
    return tensor.detach().float().numpy()


def in_int8(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows, and the scale of each.

    Without VNNI, an x86 CPU adds two neighbouring products in 16 bits. That can't overflow as long as the
    two weights add up to at most 128.
    """
    pairs = np.abs(rows[:, :-1:2] + rows[:, 1::2]).max(axis=1)
    scales = np.maximum(np.maximum(np.abs(rows).max(axis=1), pairs) / 127, _TINY)
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


def _hadamard(size: int) -> np.ndarray:
    """An orthogonal matrix whose entries differ only in sign. `size` is a power of two."""
    signs = (-1.0) ** np.bitwise_count(np.arange(size)[:, None] & np.arange(size))
    return (signs / math.sqrt(size)).astype(np.float32)


class OnnxGraph:
    """States have the shape (texts, tokens, width)."""

    def __init__(self, heads: int, *widths: int) -> None:
        """`widths` are the numbers of channels that its states have."""
        self.heads, self.mixer = heads, _hadamard(math.gcd(_BLOCK, *widths))
        self.proto = onnx.GraphProto(name="model")

    def input(self, name: str, dtype: type = np.float32) -> Value:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self.proto.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def save(self, path: Path, outputs: Sequence[Value]) -> None:
        self.proto.output.extend(
            helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, None) for n in outputs
        )
        opsets = [helper.make_opsetid(*opset) for opset in _OPSETS.items()]
        onnx.save(helper.make_model(self.proto, opset_imports=opsets, ir_version=9), path)

    def ops(
        self, kind: str, count: int, *inputs: Value | np.ndarray | np.generic, **settings: Any
    ) -> list[Value]:
        """An operator with `count` outputs. An input that is left out is ""."""
        names = [own if isinstance(own, str) else self._constant(own) for own in inputs]
        outputs = [f"{kind}_{len(self.proto.node)}_{number}" for number in range(count)]
        domain = "com.microsoft" if kind in _FUSED else ""
        self.proto.node.append(helper.make_node(kind, names, outputs, domain=domain, **settings))
        return outputs

    def op(self, kind: str, *inputs: Value | np.ndarray | np.generic, **settings: Any) -> Value:
        return self.ops(kind, 1, *inputs, **settings)[0]

    def _constant(self, values: np.ndarray | np.generic) -> Value:
        name = f"constant_{len(self.proto.initializer)}"
        self.proto.initializer.append(numpy_helper.from_array(np.asarray(values), name))
        return name

    def reshaped(self, states: Value, *shape: int) -> Value:
        """0 keeps a dimension."""
        return self.op("Reshape", states, np.array(shape, np.int64))

    def rounded(self, states: Value) -> Rounded:
        """A few channels are far larger than the rest, which would be rounded coarsely.

        So each is first spread over its block. `product` mixes the weights alike, which undoes it.
        """
        blocks = self.reshaped(states, 0, 0, -1, len(self.mixer))
        states = self.reshaped(self.op("MatMul", blocks, self.mixer), 0, 0, -1)
        peaks = self.op("ReduceMax", self.op("Abs", states), np.array([-1], np.int64))
        peaks = self.op("Add", peaks, _TINY)
        return self.op("QuantizeLinear", self.op("Div", states, peaks), _STEP, _ZERO), peaks

    def product(self, states: Rounded, weight: np.ndarray) -> Value:
        """`weight` is (outputs, inputs)."""
        rows, scales = in_int8((weight.reshape(-1, len(self.mixer)) @ self.mixer).reshape(weight.shape))
        whole = self.op("MatMulIntegerToFloat", states[0], rows.T, _STEP, scales, _ZERO)
        return self.op("Mul", whole, states[1])

    def linear(self, states: Rounded, layer: nn.Linear) -> Value:
        return self.op("Add", self.product(states, array(layer.weight)), array(layer.bias))

    def normed(self, states: Value, norm: nn.LayerNorm) -> Value:
        return self.op("LayerNormalization", states, array(norm.weight), array(norm.bias), epsilon=norm.eps)

    def added(self, states: Value, inner: Value, layer: nn.Linear, norm: nn.LayerNorm) -> Value:
        """The end of a block: norm(states + layer(inner))."""
        return self.normed(self.op("Add", self.linear(self.rounded(inner), layer), states), norm)

    def attention(
        self,
        asking: Rounded,
        asked: Rounded,
        layers: Sequence[nn.Linear],
        mask: Value = "",
        past: Sequence[Value] = (),
    ) -> list[Value]:
        """`layers` make the queries, keys and values. With a `past`, it also gives the new past."""
        made = [
            self.product(own, array(layer.weight))
            for own, layer in zip((asking, asked, asked), layers, strict=True)
        ]
        biases = np.concatenate([array(layer.bias) for layer in layers])
        return self.ops(
            "MultiHeadAttention", 1 + len(past), *made, biases, mask, "", *past, num_heads=self.heads
        )

    def feed_forward(self, states: Value, up: nn.Linear, down: nn.Linear, norm: nn.LayerNorm) -> Value:
        inner = self.op("BiasGelu", self.product(self.rounded(states), array(up.weight)), array(up.bias))
        return self.added(states, inner, down, norm)
