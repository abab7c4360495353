"""The network's weights on disk."""

import zlib
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple
from zipfile import BadZipFile

import numpy as np

from .kernel.compiling import blank
from .kernel.network import Network

FORMAT: Final = 3
SHIPPED: Final = Path(__file__).with_name("weights.npz")


class Origin(NamedTuple):
    """How some weights were made: the settings as JSON, and a fingerprint of the code that followed them."""

    settings: str
    first_gradient: float


def load(path: Path = SHIPPED) -> Network:
    """Raises ValueError, with the cause, if the file does not hold weights for this version."""
    network = blank(Network)
    try:
        with path.open("rb") as file, np.load(file) as stored:
            version, numbers = int(stored["format"]), stored["weights"]
    except OSError as error:
        raise ValueError(f"The weights in {path} cannot be read: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, EOFError, RuntimeError, BadZipFile, zlib.error):
        raise ValueError(f"{path} is not a file of Expert's weights.") from None
    if version != FORMAT or (numbers.shape, numbers.dtype) != (network.weights.shape, network.weights.dtype):
        raise ValueError(f"The weights in {path} were trained for another version of Expert.")
    network.weights[:] = numbers
    return network


@cache
def network_in(path: Path) -> Network:
    """The one network that this process keeps for a file."""
    return load(path)


def origin_of(path: Path = SHIPPED) -> Origin:
    with np.load(path) as stored:
        return Origin(str(stored["settings"]), float(stored["first_gradient"]))


def save(network: Network, origin: Origin, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, format=FORMAT, weights=network.weights, **origin._asdict())
