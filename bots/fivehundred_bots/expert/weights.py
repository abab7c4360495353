"""The instincts' weights on disk."""

from pathlib import Path
from typing import Final

import numpy as np

from .kernel.compiling import blank
from .kernel.mind import Mind

FORMAT: Final = 1
SHIPPED: Final = Path(__file__).with_name("weights.npz")


def load(path: Path = SHIPPED) -> Mind:
    mind = blank(Mind)
    with np.load(path) as stored:
        if stored["format"] != FORMAT or stored["weights"].shape != mind.weights.shape:
            raise ValueError(f"The weights in {path} were trained for another version of Expert.")
        mind.weights[:] = stored["weights"]
    return mind


def save(mind: Mind, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, format=FORMAT, weights=mind.weights)
