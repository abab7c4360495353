from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from fivehundred_server.protocol.parsing import MAX_MESSAGE_BYTES
from fivehundred_server.web.framing import Framing, text_header
from tests.support.frames import check_agrees_with_the_library

EDGES = [0, 1, 124, 125, 126, 127, 2**16 - 1, 2**16, 2**16 + 1]


def on_the_wire(first_byte, payload, mask, length_bytes):
    """Any frame at all, lawful or not: the library would refuse to write most of them."""
    size = max(length_bytes, 0 if len(payload) < 126 else 2 if len(payload) < 2**16 else 8)
    marker = {0: len(payload), 2: 126, 8: 127}[size] | (0x80 if mask else 0)
    key = int.from_bytes((mask * len(payload))[: len(payload)])
    masked = (int.from_bytes(payload) ^ key).to_bytes(len(payload))
    return bytes([first_byte, marker]) + (len(payload).to_bytes(size) if size else b"") + mask + masked


masks = st.binary(min_size=4, max_size=4)
texts = st.text(max_size=40).map(str.encode) | st.sampled_from(EDGES).map(lambda length: b"x" * length)
payloads = texts | st.binary(max_size=8) | st.just(b"\x03\xe8")
plain_frames = st.builds(on_the_wire, st.just(0x81), texts, masks, st.just(0))
fragmented = st.builds(
    lambda text, at, between, mask: (
        on_the_wire(0x01, text[:at], mask, 0) + between + on_the_wire(0x80, text[at:], mask, 0)
    ),
    texts,
    st.integers(0, 10),
    st.just(b"") | plain_frames | st.builds(on_the_wire, st.just(0x89), st.binary(max_size=4), masks, st.just(0)),
    masks,
)
first_bytes = st.sampled_from([0x81, 0x82, 0x01, 0x00, 0x80, 0x88, 0x89, 0x8A, 0xC1]) | st.integers(0, 255)
any_frames = st.builds(on_the_wire, first_bytes, payloads, masks | st.just(b""), st.sampled_from([0, 0, 2, 8]))


@settings(max_examples=1000)
@given(frames=st.lists(plain_frames | fragmented | any_frames, max_size=6), cuts=st.lists(st.integers(0, 300)))
def test_any_frames_however_they_are_cut_up_are_read_as_the_library_reads_them(frames, cuts):
    stream = b"".join(frames)
    check_agrees_with_the_library([stream[a:b] for a, b in pairwise([0, *sorted(cuts), None])])


@pytest.mark.parametrize("length", EDGES)
def test_a_text_is_written_as_the_library_writes_it(length):
    text = b"x" * length
    assert text_header(length) + text == Frame(Opcode.TEXT, text).serialize(mask=False)


def test_an_oversize_frame_is_refused_by_its_header_alone():
    framing = Framing()
    framing.receive(on_the_wire(0x81, b"x" * (MAX_MESSAGE_BYTES + 1), b"mask", 0)[:14])
    assert (framing.read(), framing.finished, int.from_bytes(framing.data_to_send()[2:4])) == (None, True, 1009)


def test_a_wrong_frame_is_refused_before_its_length_has_all_come():
    check_agrees_with_the_library([b"\xff\xff\x00"])
    check_agrees_with_the_library([b"\x81\xfe", b"\x00", b"\x02\x00\x00\x00\x00{}"])
