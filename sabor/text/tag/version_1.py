"""Taggers of format 1, brought to the present format so that they give the tags they gave."""

from collections.abc import Iterator
from typing import Any

_DEPTH = 6  # of its trees


def upgraded(content: dict[str, Any]) -> dict[str, Any]:
    judge = content["judge"]
    trees = judge["trees"]
    if trees is not None:
        nodes = [node for root in trees["roots"] for node in _depth_first(trees, root, _DEPTH)]
        column, value = zip(*nodes, strict=True)
        trees = {"features": judge["columns"], "column": column, "value": value}
    return content | {"judge": judge | {"trees": trees}, "rejoins": False, "usual_odds": None}


def _depth_first(trees: dict[str, Any], node: int, depth: int) -> Iterator[tuple[int, float]]:
    """Format 1 named each node's children, and a leaf was its own."""
    left, right = trees["children"][node]
    if left == node or not depth:
        yield -1, trees["value"][node]
    else:
        yield trees["column"][node], trees["threshold"][node]
        yield from _depth_first(trees, left, depth - 1)
        yield from _depth_first(trees, right, depth - 1)
