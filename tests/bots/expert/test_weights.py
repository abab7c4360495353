import numpy as np
import pytest

from fivehundred_bots.expert import weights


def test_saved_weights_load_unchanged(tmp_path):
    shipped = weights.load()
    weights.save(shipped, weights.origin_of(), tmp_path / "weights.npz")
    assert shipped.weights.any()
    assert np.array_equal(weights.load(tmp_path / "weights.npz").weights, shipped.weights)


def test_weights_of_another_version_are_refused(tmp_path):
    np.savez(tmp_path / "weights.npz", format=weights.FORMAT + 1, weights=weights.load().weights)
    with pytest.raises(ValueError, match="another version"):
        weights.load(tmp_path / "weights.npz")


@pytest.mark.parametrize("content", [b"", b"rounds = 1", b"PK\x03\x04 cut short"])
def test_a_file_of_anything_else_is_refused(tmp_path, content):
    (path := tmp_path / "weights.npz").write_bytes(content)
    with pytest.raises(ValueError, match="not a file of Expert's weights"):
        weights.load(path)


def test_a_file_that_is_damaged_inside_is_refused(tmp_path):
    whole = weights.SHIPPED.read_bytes()
    (path := tmp_path / "weights.npz").write_bytes(whole[:70] + b"\xff" * 40 + whole[110:])
    with pytest.raises(ValueError, match="not a file of Expert's weights"):
        weights.load(path)


@pytest.mark.parametrize("value", [0.5, np.nan, "x"])
def test_weights_of_another_type_are_refused_and_not_rounded(tmp_path, value):
    np.savez(tmp_path / "weights.npz", format=weights.FORMAT, weights=np.full(weights.load().weights.shape, value))
    with pytest.raises(ValueError, match="another version"):
        weights.load(tmp_path / "weights.npz")
