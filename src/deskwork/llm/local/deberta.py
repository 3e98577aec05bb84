"""DeBERTa v3's forward pass (He, Gao and Chen, 2021) in NumPy, since PyPI's PyTorch would install CUDA."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from threadpoolctl import ThreadpoolController

Array = NDArray[np.float32]

MOST_TOKENS = 128
"""Up to here every distance between two tokens has an embedding of its own."""
_LAYERS, _HEADS, _HEAD_SIZE, _MIDDLE_POSITION = 12, 12, 64, 256
_WORDS = "deberta.embeddings.word_embeddings.weight"


class Classifier:
    """Holds the layers in memory, 340 MB, and reads the embeddings of words from the file as they are needed."""

    def __init__(self, weights: Path) -> None:
        self._weights = _layers(weights)
        self._file = cast(Any, safe_open(weights, "np"))
        # Several threads gain nothing on matrices this small, and starve the boxes beside them.
        self._threads = ThreadpoolController()
        reach = slice(_MIDDLE_POSITION - MOST_TOKENS, _MIDDLE_POSITION + MOST_TOKENS)
        distances = self._norm("deberta.encoder", self._weights["deberta.encoder.rel_embeddings.weight"][reach])
        with self._threads.limit(limits=1):
            self._distances = [
                (self._heads(layer, "query", distances), self._heads(layer, "key", distances))
                for layer in range(_LAYERS)
            ]

    def probabilities(self, tokens: Sequence[int]) -> list[float]:
        """The chances of entailment, of neither, and of contradiction, for one tokenized pair of texts."""
        words = self._file.get_slice(_WORDS)
        embedded = np.concatenate([words[token : token + 1] for token in tokens]).astype(np.float32)
        with self._threads.limit(limits=1):
            hidden = self._norm("deberta.embeddings", embedded)
            for layer in range(_LAYERS):
                hidden = self._layer(layer, hidden)
            logits = self._dense("classifier", _gelu(self._dense("pooler.dense", hidden[0])))
        return [float(each) for each in _softmax(logits)]

    def _layer(self, layer: int, hidden: Array) -> Array:
        name = f"deberta.encoder.layer.{layer}"
        attended = self._dense(f"{name}.attention.output.dense", self._attend(layer, hidden))
        hidden = self._norm(f"{name}.attention.output", hidden + attended)
        wide = _gelu(self._dense(f"{name}.intermediate.dense", hidden))
        return self._norm(f"{name}.output", hidden + self._dense(f"{name}.output.dense", wide))

    def _attend(self, layer: int, hidden: Array) -> Array:
        """A score is the sum of word to word, word to distance, and distance to word."""
        count = len(hidden)
        query, key, value = (self._heads(layer, part, hidden) for part in ("query", "key", "value"))
        far_query, far_key = (each[:, MOST_TOKENS - count : MOST_TOKENS + count] for each in self._distances[layer])
        rows, columns = np.indices((count, count))
        distance = rows - columns + count
        scores = query @ key.swapaxes(1, 2)
        scores += (query @ far_key.swapaxes(1, 2))[:, rows, distance]
        scores += (key @ far_query.swapaxes(1, 2))[:, columns, distance]
        mixed: Array = _softmax(scores / np.float32((3 * _HEAD_SIZE) ** 0.5)) @ value
        return mixed.swapaxes(0, 1).reshape(count, -1)

    def _heads(self, layer: int, part: str, hidden: Array) -> Array:
        projected = self._dense(f"deberta.encoder.layer.{layer}.attention.self.{part}_proj", hidden)
        return np.ascontiguousarray(projected.reshape(-1, _HEADS, _HEAD_SIZE).swapaxes(0, 1))

    def _dense(self, name: str, hidden: Array) -> Array:
        return hidden @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, name: str, hidden: Array) -> Array:
        centred = hidden - hidden.mean(-1, keepdims=True)
        scaled: Array = centred / np.sqrt(centred.var(-1, keepdims=True) + np.float32(1e-7))
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _layers(weights: Path) -> dict[str, Array]:
    with cast(Any, safe_open(weights, "np")) as file:
        return {name: _tensor(weights, name) for name in set(file.keys()) - {_WORDS}}


def _tensor(weights: Path, name: str) -> Array:
    """The file is opened for this alone, since what has been read of it stays in memory until it is closed."""
    with cast(Any, safe_open(weights, "np")) as file:
        return cast(Array, file.get_tensor(name).astype(np.float32))


def _gelu(x: Array) -> Array:
    curved: Array = 0.5 * x * (1 + np.tanh(0.7978845608 * x * (1 + 0.044715 * x * x)))
    return curved


def _softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Array = raised / raised.sum(-1, keepdims=True)
    return shares
