"""The way in from the network: the few HTTP `routes`, and the websockets.

For each `socket`, a `session` reads frames, and its `guest` carries out the requests and sends the `answers`.
"""
