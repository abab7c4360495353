"""The way in from the network: the few HTTP routes, and a session for each websocket."""
