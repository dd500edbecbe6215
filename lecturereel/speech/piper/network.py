"""Rewriting a Piper network so that it is repeatable, reports its timing and runs faster.

The sound stays the same: tests compare it with the original's, sample by sample.
"""

from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

NOISE_INPUT = "noise"
_ELEMENTWISE = {"LeakyRelu", "Add", "Div", "Tanh"}


def tuned(network: Path) -> bytes:
    """A network with one more input, a long row of Gaussian noise, and a second output, frames per phoneme id."""
    model = onnx.load_model(network, format="protobuf", load_external_data=False)
    graph = _Graph(model.graph)
    graph.take_noise_as_input()
    graph.report_durations()
    graph.lift_convolutions()
    return model.SerializeToString()


class _Graph:
    def __init__(self, graph: onnx.GraphProto) -> None:
        self.graph = graph
        self.weights = {tensor.name: tensor for tensor in graph.initializer}
        self.nodes: list[onnx.NodeProto] = []
        self.count = 0

    def take_noise_as_input(self) -> None:
        """ONNX Runtime's own noise depends on every sentence spoken before, even when it is seeded."""
        self.graph.input.append(
            helper.make_tensor_value_info(NOISE_INPUT, onnx.TensorProto.FLOAT, ["length"])
        )
        for node in self.graph.node:
            if node.op_type == "RandomNormalLike":
                size = self.add("Reshape", [self.add("Size", [node.input[0]]), self.constant([1])])
                noise = self.add("Slice", [NOISE_INPUT, self.constant([0]), size])
                self.add("Reshape", [noise, self.add("Shape", [node.input[0]])], node.output[0])
            else:
                self.nodes.append(node)
        self.commit()

    def report_durations(self) -> None:
        (durations,) = (node.output[0] for node in self.graph.node if node.op_type == "Ceil")
        del self.graph.output[1:]
        self.graph.output.append(helper.make_empty_tensor_value_info(durations))

    def lift_convolutions(self) -> None:
        """Run the vocoder on images one pixel high: ONNX Runtime's fast kernels are for two dimensions."""
        first_upsampling = next(n for n in self.graph.node if n.op_type == "ConvTranspose")
        lifted: dict[str, str] = {}
        flat = set()
        for node in self.graph.node:
            if node is first_upsampling or node.output == first_upsampling.output:
                lifted[node.input[0]] = self.add("Unsqueeze", [node.input[0], self.constant([2])])
            inputs = [lifted.get(name, name) for name in node.input]
            if not inputs or node.input[0] not in lifted:
                self.nodes.append(node)
            elif node.op_type == "Conv":
                lifted[node.output[0]] = self.convolution(node, inputs[0])
            elif node.op_type == "ConvTranspose":
                lifted[node.output[0]] = self.upsampling(node, inputs[0])
            elif node.op_type in _ELEMENTWISE:
                lifted[node.output[0]] = self.add(node.op_type, inputs, **_attributes(node))
            else:
                self.add("Squeeze", [inputs[0], self.constant([2])], node.input[0])
                self.nodes.append(node)
        self.commit()

    def convolution(self, node: onnx.NodeProto, source: str) -> str:
        settings = _attributes(node)
        left, right = settings["pads"]
        kernel = self.constant(self.weight(node.input[1])[:, :, np.newaxis])
        inputs = [source, kernel, *node.input[2:]]
        return self.add("Conv", inputs, dilations=[1, *settings["dilations"]], pads=[0, left, 0, right])

    def upsampling(self, node: onnx.NodeProto, source: str) -> str:
        kernel, bias = self.weight(node.input[1]), self.weight(node.input[2])
        settings = _attributes(node)
        (stride,), (pad, _) = settings["strides"], settings["pads"]
        inputs, outputs, size = kernel.shape
        # taps[o, phase, i, j]
        phases = kernel.reshape(inputs, outputs, size // stride, stride)[:, :, ::-1].transpose(1, 3, 0, 2)
        taps = size // stride
        wide = self.add(
            "Conv",
            [
                source,
                self.constant(phases.reshape(outputs * stride, inputs, 1, taps)),
                self.constant(bias.repeat(stride)),
            ],
            pads=[0, taps - 1, 0, taps - 1],
        )
        split = self.add("Reshape", [wide, self.constant([1, outputs, stride, -1])])
        woven = self.add("Transpose", [split], perm=[0, 1, 3, 2])
        whole = self.add("Reshape", [woven, self.constant([1, outputs, 1, -1])])
        return self.add("Slice", [whole, self.constant([pad]), self.constant([-pad]), self.constant([3])])

    def weight(self, name: str) -> NDArray[np.float32]:
        return numpy_helper.to_array(self.weights[name])

    def constant(self, values) -> str:
        name = self.new_name()
        self.graph.initializer.append(numpy_helper.from_array(np.ascontiguousarray(values), name))
        return name

    def add(self, operator: str, inputs: list[str], output: str = "", **attributes) -> str:
        self.nodes.append(helper.make_node(operator, inputs, [output or self.new_name()], **attributes))
        return self.nodes[-1].output[0]

    def new_name(self) -> str:
        self.count += 1
        return f"tuned/{self.count}"

    def commit(self) -> None:
        del self.graph.node[:]
        self.graph.node.extend(self.nodes)
        self.nodes = []


def _attributes(node: onnx.NodeProto) -> dict:
    return {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
