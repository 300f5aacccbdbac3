"""The model's matrix work as ONNX graphs. Attention falls between one block and the next, and is done outside them.

Weights and activations are both int8. A few activations are far larger than the rest, which would leave the others no
precision, so both sides of every product are first turned by a Hadamard matrix (as in QuaRot, Ashkboos and others,
2024). That spreads the large values and leaves the product unchanged.
"""

from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper, save_model

from quizwright.models.runtimes.graphs import layout

TURN_SIZE = 64
TURN = reduce(np.kron, [np.array([[1, 1], [1, -1]], np.float32)] * 6) / np.float32(np.sqrt(TURN_SIZE))
_INT8_MAX = 127
_TINY = 1e-12
_SMALL_BYTES = 2**18
_CONTRIBUTED = "com.microsoft"


def int8_rows(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The matrix in int8, and the scale of each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), _TINY) / _INT8_MAX
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales.astype(np.float32)


def int8_overflows() -> bool:
    """Whether this processor's fastest int8 product is wrong for large values, as it is on x86 without VNNI."""
    rows, weights = np.full((TURN_SIZE, TURN_SIZE), 255, np.uint8), np.full((TURN_SIZE, TURN_SIZE), _INT8_MAX, np.int8)
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["rows", "weights"], ["product"])],
        "trial",
        [helper.make_tensor_value_info("rows", TensorProto.UINT8, rows.shape)],
        [helper.make_tensor_value_info("product", TensorProto.INT32, rows.shape)],
        [numpy_helper.from_array(weights, "weights")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 23)], ir_version=10)
    session = onnxruntime.InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])
    return bool((session.run(None, {"rows": rows})[0] != 255 * _INT8_MAX * TURN_SIZE).any())


class Block:
    """Builds one graph. Each method takes and gives the names of (rows, width) values."""

    def __init__(self, norm_epsilon: float) -> None:
        self._norm_epsilon = norm_epsilon
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._adapter_shapes: dict[str, list[int | None]] = {}

    def norm(self, value: str, weight: np.ndarray) -> str:
        return self._node("RMSNormalization", value, self._constant(weight), epsilon=self._norm_epsilon)

    def centred_norm(self, value: str, weight: np.ndarray, bias: np.ndarray) -> str:
        constants = self._constant(weight), self._constant(bias)
        return self._node("LayerNormalization", value, *constants, epsilon=self._norm_epsilon)

    def gelu(self, value: str) -> str:
        return self._node("Gelu", value)

    def affine(self, value: str, weight: np.ndarray, bias: np.ndarray) -> str:
        [product] = self.linear(value, weight)
        return self.add(product, self._constant(bias))

    def add(self, first: str, second: str) -> str:
        return self._node("Add", first, second)

    def gated(self, gate: str, value: str) -> str:
        """SwiGLU."""
        return self._node("Mul", self._node("Mul", gate, self._node("Sigmoid", gate)), value)

    def linear(self, value: str, *weights: np.ndarray) -> list[str]:
        """The value's product with each (outputs, inputs) matrix."""
        turned = self._node("MatMul", self._reshaped(value, TURN_SIZE), self._constant(TURN))
        turned = self._reshaped(turned, weights[0].shape[1])
        largest = self._node("ReduceMax", self._node("Abs", turned), self._constant(np.array([1])))
        row_scales = self._node("Max", largest, self._constant(np.float32(_TINY)))
        step, zero = self._constant(np.float32(1 / _INT8_MAX)), self._constant(np.uint8(_INT8_MAX + 1))
        quantised = self._node("QuantizeLinear", self._node("Div", turned, row_scales), step, zero)
        products = []
        for weight in weights:
            rows, scales = int8_rows((weight.reshape(-1, TURN_SIZE) @ TURN).reshape(weight.shape))
            inputs = (quantised, self._constant(rows.T), step, self._constant(scales), zero)
            product = self._node("MatMulIntegerToFloat", *inputs, domain=_CONTRIBUTED)
            products.append(self._node("Mul", product, row_scales))
        return products

    def adapted(self, value: str, product: str, name: str, weight: np.ndarray) -> str:
        """The product plus an adapter's term, which the input `adapted` scales in each row."""
        outputs, inputs = weight.shape
        self._adapter_shapes |= {"adapted": [None, 1], f"{name}.down": [inputs, None], f"{name}.up": [None, outputs]}
        narrow = self._node("Mul", self._node("MatMul", value, f"{name}.down"), "adapted")
        return self._node("Gemm", narrow, f"{name}.up", product)

    def save(self, path: Path, inputs: Sequence[str], outputs: Sequence[str]) -> None:
        """The weights go in a file beside the graph: ONNX Runtime then maps them, and holds only its own copy."""

        def declared(names: Sequence[str]) -> list[Any]:
            return [helper.make_tensor_value_info(name, TensorProto.FLOAT, shapes[name]) for name in names]

        shapes = dict.fromkeys([*inputs, *outputs], (None, None)) | self._adapter_shapes
        inputs = [*inputs, *self._adapter_shapes]

        graph = helper.make_graph(self._nodes, "block", declared(inputs), declared(outputs), self._constants)
        versions = [helper.make_opsetid("", 23), helper.make_opsetid(_CONTRIBUTED, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=10)
        weights = layout.weights_of(path)
        weights.unlink(missing_ok=True)
        save_model(model, path, save_as_external_data=True, location=weights.name, size_threshold=_SMALL_BYTES)

    def _reshaped(self, value: str, width: int) -> str:
        return self._node("Reshape", value, self._constant(np.array([-1, width])))

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def _constant(self, array: np.ndarray | np.generic) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(array), name))
        return name
