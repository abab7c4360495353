"""The way in from the network: bytes to frames and back. It knows nothing of tables.

The `listener` accepts a connection, whose `handshake` is answered by one of the `routes` or becomes a `websocket`.
"""
