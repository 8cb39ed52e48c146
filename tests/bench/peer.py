"""Runs and times the Python peers for race.tcl.

A request is a line: a verb, then its words in base64. The answer is a line
that starts with "ok" or "error".
"""
import base64
import importlib.util
import sys
import timeit
from typing import Any, Callable

names: dict[str, Any] = {}


def has(module: str) -> int:
    return int(importlib.util.find_spec(module) is not None)


def run(code: str) -> str:
    exec(code, names)
    return ""


def seconds(expression: str, repeats: str) -> float:
    return timeit.timeit(expression, globals=names, number=int(repeats))


def difference(expression: str, file: str) -> float:
    """The largest difference from the file, over the largest value."""
    import numpy as np
    theirs = np.asarray(eval(expression, names), dtype=float).ravel()
    ours = np.load(file).ravel()
    if ours.size != theirs.size:
        return float("inf")
    largest = np.abs(theirs).max(initial=0) or 1
    return float(np.abs(ours - theirs).max(initial=0) / largest)


def main() -> None:
    verbs: dict[str, Callable[..., object]] = {
        verb.__name__: verb for verb in (has, run, seconds, difference)}
    for line in sys.stdin:
        verb, *words = line.split()
        try:
            texts = [base64.b64decode(word).decode() for word in words]
            print("ok", verbs[verb](*texts), flush=True)
        except Exception as error:
            print("error", repr(error), flush=True)


if __name__ == "__main__":
    main()
