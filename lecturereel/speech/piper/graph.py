"""Rebuilding an ONNX graph node by node, with each signal in whichever layout suits its next step."""

from enum import Enum
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import helper, numpy_helper


class Layout(Enum):
    PLAIN = "1, channels, time"
    IMAGE = "1, channels, 1, time"
    ROWS = "1, 1, time, channels"


class GraphWriter:
    def __init__(self, graph: onnx.GraphProto) -> None:
        self._graph = graph
        self._nodes: list[onnx.NodeProto] = []
        self._names = 0
        self._views: dict[str, dict[Layout, str]] = {}

    def add(self, operator: str, *inputs: str | ArrayLike, output: str = "", **attributes: Any) -> str:
        """Append a node and return its output. An input that is not a name becomes a constant."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self._nodes.append(helper.make_node(operator, names, [output or self._new_name()], **attributes))
        return str(self._nodes[-1].output[0])

    def quantise(self, signal: str) -> tuple[str, str, str]:
        """The signal as bytes, their scale and their zero point."""
        outputs = self._new_name(), self._new_name(), self._new_name()
        self._nodes.append(helper.make_node("DynamicQuantizeLinear", [signal], outputs))
        return outputs

    def keep(self, node: onnx.NodeProto) -> None:
        """Append one of the original nodes."""
        for name in node.input:
            self.view(name, Layout.PLAIN)
        self._nodes.append(node)

    def replace(self, name: str, layout: Layout, signal: str) -> None:
        """From now on the original signal `name` is `signal`, in `layout`."""
        self._views[name] = {layout: signal}

    def layout(self, name: str) -> Layout:
        """The layout in which an original signal is made."""
        return next(iter(self._views.get(name, [Layout.PLAIN])))

    def view(self, name: str, layout: Layout) -> str:
        """An original signal in `layout`, converted on first use."""
        views = self._views.setdefault(name, {Layout.PLAIN: name})
        if layout not in views:
            if layout is Layout.PLAIN:
                views[layout] = self.add("Squeeze", self.view(name, Layout.IMAGE), [2], output=name)
            elif layout is Layout.ROWS:
                views[layout] = self.add("Transpose", self.view(name, Layout.IMAGE), perm=[0, 2, 3, 1])
            elif Layout.ROWS in views:
                views[layout] = self.add("Transpose", views[Layout.ROWS], perm=[0, 3, 1, 2])
            else:
                views[layout] = self.add("Unsqueeze", name, [2])
        return views[layout]

    def finish(self) -> None:
        """Put the new nodes in place of the old, and drop the weights that none of them reads."""
        for output in self._graph.output:
            self.view(output.name, Layout.PLAIN)
        del self._graph.node[:]
        self._graph.node.extend(self._nodes)
        read = {name for node in self._nodes for name in node.input}
        for index in reversed(range(len(self._graph.initializer))):
            if self._graph.initializer[index].name not in read:
                del self._graph.initializer[index]

    def _constant(self, values: ArrayLike) -> str:
        name = self._new_name()
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(values), name))
        return name

    def _new_name(self) -> str:
        self._names += 1
        return f"tuned/{self._names}"
