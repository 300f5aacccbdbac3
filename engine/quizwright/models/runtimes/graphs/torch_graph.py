"""Runs one of the graphs that `blocks.py` builds, in PyTorch.

It follows the graph step for step, rounding the activations to int8 as the CPU does: the judge was fitted to states
that were rounded so.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor

from quizwright.models.runtimes.graphs import layout
from quizwright.models.runtimes.graphs.products import TILE, Product

_UINT8_MAX = 255


@dataclass(frozen=True)
class _Step:
    """`spent` names the values that no later step reads."""

    operation: Callable[..., Tensor]
    inputs: list[str]
    output: str
    spent: set[str]


class TorchGraph:
    """Its weights stay in int8 on the device. `input_shapes` has None for a size that is left open."""

    def __init__(self, path: Path, device: torch.device, product: Product) -> None:
        graph = onnx.load(path, load_external_data=False).graph
        self.input_shapes = {
            each.name: [size.dim_value or None for size in each.type.tensor_type.shape.dim] for each in graph.input
        }
        self._outputs = [each.name for each in graph.output]
        self._constants = {each.name: _placed(_array(each, path), device) for each in graph.initializer}
        self._steps: list[_Step] = []
        still_needed = set(self._outputs)
        for node in reversed(graph.node):
            spent = set(node.input) - still_needed
            self._steps.insert(0, _Step(_operation(node, product), list(node.input), node.output[0], spent))
            still_needed |= spent

    def run(self, inputs: Mapping[str, Tensor]) -> list[Tensor]:
        values = {**self._constants, **inputs}
        for step in self._steps:
            values[step.output] = step.operation(*(values[name] for name in step.inputs))
            for name in step.spent:
                del values[name]
        return [values[name] for name in self._outputs]


def _array(constant: onnx.TensorProto, graph: Path) -> np.ndarray:
    """Reads weights itself, because onnx refuses a file with a second hard link, as backup tools make."""
    if constant.data_location != onnx.TensorProto.EXTERNAL:
        return onnx.numpy_helper.to_array(constant)
    offset = onnx.external_data_helper.ExternalDataInfo(constant).offset or 0
    kind, shape = onnx.helper.tensor_dtype_to_np_dtype(constant.data_type), tuple(constant.dims)
    return np.fromfile(layout.weights_of(graph), kind, math.prod(shape), offset=offset).reshape(shape)


def _placed(constant: np.ndarray, device: torch.device) -> Any:
    """A number or a shape stays in Python. Weights become (outputs, inputs), in whole tiles."""
    if constant.ndim == 0 or constant.dtype == np.int64:
        return constant.tolist()
    tensor = torch.tensor(constant, device=device)
    if constant.dtype != np.int8:
        return tensor
    inputs, outputs = tensor.shape
    weights = tensor.new_zeros(outputs + -outputs % TILE, inputs)
    weights[:outputs] = tensor.T
    return weights


def _operation(node: onnx.NodeProto, product: Product) -> Callable[..., Tensor]:
    operations: dict[str, Callable[..., Tensor]] = {
        "Abs": torch.abs,
        "Add": torch.add,
        "Div": torch.div,
        "Gelu": torch.nn.functional.gelu,
        "Gemm": lambda first, second, added: torch.addmm(added, first, second),
        "LayerNormalization": _centred_and_normed,
        "MatMul": torch.matmul,
        "MatMulIntegerToFloat": partial(_scaled_product, product),
        "Max": torch.clamp_min,
        "Mul": torch.mul,
        "QuantizeLinear": _quantised,
        "RMSNormalization": _normed,
        "ReduceMax": partial(torch.amax, keepdim=True),
        "Reshape": torch.reshape,
        "Sigmoid": torch.sigmoid,
    }
    attributes = {each.name: onnx.helper.get_attribute_value(each) for each in node.attribute}
    return partial(operations[node.op_type], **attributes)


def _normed(rows: Tensor, weight: Tensor, epsilon: float) -> Tensor:
    return rows * torch.rsqrt(rows.square().mean(dim=-1, keepdim=True) + epsilon) * weight


def _centred_and_normed(rows: Tensor, weight: Tensor, bias: Tensor, epsilon: float) -> Tensor:
    return torch.layer_norm(rows, weight.shape, weight, bias, epsilon)


def _quantised(rows: Tensor, step: float, zero: int) -> Tensor:
    """Whole numbers, though in float32."""
    return (torch.round(rows / step) + zero).clamp(0, _UINT8_MAX)


def _scaled_product(product: Product, rows: Tensor, weights: Tensor, step: float, scales: Tensor, zero: int) -> Tensor:
    return product(rows - zero, weights)[:, : len(scales)] * (scales * step)
