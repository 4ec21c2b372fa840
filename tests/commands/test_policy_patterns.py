"""The policy's keys `expendable` and `plugins`, as they are read."""

import pytest
from support.shop import pair


@pytest.mark.parametrize(
    ("spec", "says"),
    [
        ({"expendable": "*/cache"}, "expendable must be a list"),
        ({"expendable": ["cache"]}, "must be NAMESPACE/NAME"),
        ({"expendable": ["apps/Cache"]}, "in lower case"),
        ({"expendable": ["apps/*/cache"]}, "must be NAMESPACE/NAME"),
        ({"expendable": [{"tier": "cache"}]}, "{matchLabels: {KEY: VALUE}}"),
        ({"expendable": [{"matchLabels": {"a": "b"}, "namespace": "apps"}]}, "{matchLabels: {KEY: VALUE}}"),
        ({"expendable": [{"matchLabels": {}}]}, "matchLabels needs at least one label"),
        ({"plugins": ["kustomize"]}, "plugins must be a mapping"),
        ({"plugins": {"sops": "kustomise"}}, "the closest is kustomize"),
        ({"plugins": {"sops": None}}, "one of: kustomize, helm, directory"),
    ],
)
def test_a_mistake_is_named(send, spec, says):
    (finding,) = send(*pair(), spec=spec, status=2).report["findings"]
    assert finding["rule"] == "bad-policy"
    assert says in finding["message"]
