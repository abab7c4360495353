"""The messages: `requests` come in and are validated; `replies` go out and are encoded once."""
