import json
from pathlib import Path

from fivehundred_server.api.schema import schema

from .surface import promised, surface

DOCS = Path(__file__).parents[2] / "docs"


def test_nothing_that_was_promised_has_gone():
    assert sorted(promised() - surface()) == []


def test_whatever_is_new_has_been_promised_on_purpose():
    assert sorted(surface() - promised()) == [], "If these are meant to be public for good, run: make surface"


def test_the_published_schema_is_current():
    assert json.loads((DOCS / "protocol.schema.json").read_text()) == schema(), "Run: make schema"


def test_every_request_flag_and_metric_is_documented():
    docs = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    facts = [fact.split() for fact in surface()]
    words = {f"`{fact[1]}`" for fact in facts if fact[0] == "request" and fact[1].replace("_", "").isalpha()}
    words |= {fact[-1] for fact in facts if fact[0] == "metric" or fact[-1].startswith("--")}
    assert sorted(word for word in words if word not in docs) == []
