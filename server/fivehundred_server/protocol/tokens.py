"""The secrets that open a seat. Only their hashes are stored, and a fast hash will do, since they are random."""

import secrets
from hashlib import sha256


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()[:32]
