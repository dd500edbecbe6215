"""Rewriting a Piper network so that it is repeatable, reports its timing and runs faster.

Nearly all of its work is one-dimensional convolutions, for which ONNX Runtime has no fast kernel. Wide ones
become 8-bit matrix products. Narrow ones, which shape the waveform itself and would hiss in 8 bits, stay
in floating point as two-dimensional convolutions.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from lecturereel.speech.piper.graph import GraphWriter, Layout

Weights = NDArray[np.float32]

WIDE = 64
"""The fewest channels for which 8 bits are used."""
LARGEST_WEIGHT = 64
"""Not 127: processors without VNNI add pairs of products in 16 bits, which larger weights would overflow."""
_RUNTIME_DOMAIN = "com.microsoft"


def tuned(network: Path) -> bytes:
    """The network with an input "noise", a long row of it, and a second output, frames per phoneme id."""
    model = onnx.load_model(network, format="protobuf", load_external_data=False)
    model.opset_import.append(helper.make_opsetid(_RUNTIME_DOMAIN, 1))
    graph = model.graph
    graph.input.append(helper.make_tensor_value_info("noise", onnx.TensorProto.FLOAT, ["noise_length"]))
    (durations,) = (node.output[0] for node in graph.node if node.op_type == "Ceil")
    del graph.output[1:]
    graph.output.append(helper.make_empty_tensor_value_info(durations))

    weights = {tensor.name: tensor for tensor in graph.initializer}
    writer = GraphWriter(graph)
    channels, timed = 0, False
    for node in graph.node:
        # What decides the timing is left alone: it is cheap, and rounding would change the phonemes' lengths.
        timed = timed or durations in node.output
        if node.op_type == "RandomNormalLike":
            _take_noise(writer, node)
        elif (
            timed and node.op_type in ("Conv", "ConvTranspose") and all(w in weights for w in node.input[1:])
        ):
            channels = weights[node.input[1]].dims[0 if node.op_type == "Conv" else 1]
            _convolve(writer, node, *(numpy_helper.to_array(weights[name]) for name in node.input[1:]))
        else:
            _follow(writer, node, channels)
    writer.finish()
    return bytes(model.SerializeToString())


def _take_noise(writer: GraphWriter, node: onnx.NodeProto) -> None:
    """The runtime's own noise depends on every sentence spoken before, even when it is seeded."""
    like = writer.view(node.input[0], Layout.PLAIN)
    noise = writer.add("Slice", "noise", [0], writer.add("Reshape", writer.add("Size", like), [1]))
    writer.add("Reshape", noise, writer.add("Shape", like), output=node.output[0])


def _follow(writer: GraphWriter, node: onnx.NodeProto, channels: int) -> None:
    """Do the vocoder's sample-by-sample steps in the layout that their input already has."""
    # Its only divisor is a plain number.
    signals = {"LeakyRelu": 1, "Tanh": 1, "Div": 1, "Add": 2}.get(node.op_type, 0)
    layouts = [writer.layout(name) for name in node.input[:signals]]
    if not layouts or Layout.PLAIN in layouts:
        writer.keep(node)
        return
    inputs = [*(writer.view(name, layouts[0]) for name in node.input[:signals]), *node.input[signals:]]
    if node.op_type == "LeakyRelu" and layouts[0] is Layout.IMAGE:
        inputs = [_unchanged(writer, inputs[0], channels)]
    writer.replace(node.output[0], layouts[0], writer.add(node.op_type, *inputs, **_attributes(node)))


def _convolve(
    writer: GraphWriter, node: onnx.NodeProto, kernel: Weights, bias: Weights | None = None
) -> None:
    settings = _attributes(node)
    if settings["group"] > 1 or kernel.shape[2] == 1:
        writer.keep(node)
        return
    wide = min(kernel.shape[:2]) >= WIDE
    layout, convolution = (Layout.ROWS, _in_bytes) if wide else (Layout.IMAGE, _in_floats)
    signal = writer.view(node.input[0], layout)
    if node.op_type == "Conv":
        bias = np.zeros(len(kernel), np.float32) if bias is None else bias
        result = convolution(writer, signal, kernel, bias, settings["dilations"][0], settings["pads"])
        writer.replace(node.output[0], layout, result)
        return

    # Upsampling by n is an ordinary convolution with n times the channels, read out one after another.
    (stride,), (before, after) = settings["strides"], settings["pads"]
    inputs, outputs, size = kernel.shape
    taps = size // stride
    phases = kernel.reshape(inputs, outputs, taps, stride)[:, :, ::-1].transpose(3, 1, 0, 2)
    bias = np.tile(np.zeros(outputs, np.float32) if bias is None else bias, stride)
    result = convolution(writer, signal, phases.reshape(-1, inputs, taps), bias, 1, [taps - 1, taps - 1])
    rows = result if wide else writer.add("Transpose", result, perm=[0, 2, 3, 1])
    rows = writer.add("Slice", writer.add("Reshape", rows, [1, 1, -1, outputs]), [before], [-after], [2])
    writer.replace(node.output[0], Layout.ROWS, rows)
    if not wide:
        image = _unchanged(writer, writer.view(node.output[0], Layout.IMAGE), outputs)
        writer.replace(node.output[0], Layout.IMAGE, image)


def _unchanged(writer: GraphWriter, image: str, channels: int) -> str:
    """A convolution that does nothing, except to keep the runtime in its blocked memory layout."""
    return writer.add("Conv", image, np.ones((channels, 1, 1, 1), np.float32), group=channels)


def _in_floats(
    writer: GraphWriter, image: str, kernel: Weights, bias: Weights, dilation: int, pads: list[int]
) -> str:
    kernel = kernel[:, :, np.newaxis]
    return writer.add("Conv", image, kernel, bias, dilations=[1, dilation], pads=[0, pads[0], 0, pads[1]])


def _in_bytes(
    writer: GraphWriter, rows: str, kernel: Weights, bias: Weights, dilation: int, pads: list[int]
) -> str:
    """Lay the rows under each position of the kernel side by side, and multiply by the kernel once."""
    outputs, inputs, taps = kernel.shape
    signal, scale, zero = writer.quantise(rows)
    padded = writer.add("Pad", signal, [0, 0, pads[0], 0, 0, 0, pads[1], 0], zero)
    length = writer.add("Sub", writer.add("Gather", writer.add("Shape", padded), 2), (taps - 1) * dilation)
    positions = writer.add("Unsqueeze", writer.add("Range", 0, length, 1), [1])
    windows = writer.add("Gather", padded, writer.add("Add", positions, np.arange(taps) * dilation), axis=2)
    windows = writer.add("Reshape", windows, [1, 1, -1, taps * inputs])

    matrix = kernel.transpose(2, 1, 0).reshape(-1, outputs)
    steps = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / LARGEST_WEIGHT
    quantised = np.round(matrix / steps).astype(np.int8)
    return writer.add(
        "MatMulIntegerToFloat",
        windows,
        quantised,
        scale,
        steps,
        zero,
        np.int8(0),
        bias,
        domain=_RUNTIME_DOMAIN,
    )


def _attributes(node: onnx.NodeProto) -> dict[str, Any]:
    return {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
