import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from .targets import SEEDS

splices = st.binary(max_size=4) | st.sampled_from([b"null", b"[]", b"-1", b"1e999", b"9" * 30, rb"\ud800", rb"\u001b"])


@pytest.mark.parametrize("target", SEEDS)
@settings(max_examples=300)
@given(data=st.data())
def test_a_damaged_input_fails_only_in_the_documented_way(target, data):
    seed = data.draw(st.sampled_from(SEEDS[target]))
    start = data.draw(st.integers(0, len(seed)))
    target(seed[:start] + data.draw(splices) + seed[start + data.draw(st.integers(0, 4)) :])
