"""Calls the `solution` of the file named, with the JSON array of arguments on standard input."""

import contextlib
import json
import runpy
import sys

sys.setrecursionlimit(1_000_000)
arguments = json.loads(sys.stdin.buffer.read())
# What the file prints is not its result.
with contextlib.redirect_stdout(sys.stderr):
    result = runpy.run_path(sys.argv[1])["solution"](*arguments)
print(json.dumps(result, separators=(",", ":")))
