"""The server's framing beside the websockets library's, on the same bytes."""

from websockets.frames import CloseCode, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from fivehundred_server.protocol.parsing import MAX_MESSAGE_BYTES
from fivehundred_server.web.framing import Framing


def check_agrees_with_the_library(pieces):
    """In the messages that it reads, in every byte that it answers, and in whether it has given up."""
    framing, messages, answered = Framing(), [], b""
    for piece in pieces:
        framing.receive(piece)
        while framing.readable:
            if (message := framing.read()) is not None:
                messages.append(message)
            answered += framing.data_to_send()
    assert (messages, answered, framing.finished) == _by_the_library(b"".join(pieces))


def _by_the_library(stream):
    library = ServerProtocol(state=State.OPEN, max_size=MAX_MESSAGE_BYTES)
    library.receive_data(stream)
    messages, answered, fragments = [], library.data_to_send(), []
    pongs = 0
    for frame in library.events_received():
        pongs += frame.opcode is Opcode.PING
        if frame.opcode not in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            continue
        fragments.append(frame)
        if frame.fin:
            whole, is_text = b"".join(part.data for part in fragments), fragments[0].opcode is Opcode.TEXT
            fragments = []
            try:
                messages.append(whole.decode() if is_text else whole)
            except UnicodeDecodeError:
                # The parser leaves decoding to its caller, who would have stopped here.
                failed = ServerProtocol(state=State.OPEN)
                failed.fail(CloseCode.INVALID_DATA, "That text is not UTF-8.")
                return messages, b"".join(answered[:pongs] + failed.data_to_send()), True
    return messages, b"".join(answered), library.eof_sent
