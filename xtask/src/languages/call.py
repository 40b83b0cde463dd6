"""Calls the `solution` of the file named, with the JSON array of arguments on standard input."""

import json
import sys

sys.setrecursionlimit(1_000_000)
arguments = json.loads(sys.stdin.buffer.read())
with open(sys.argv[1], "rb") as file:
    code = compile(file.read(), sys.argv[1], "exec")
# What the file prints is not its result.
stdout, sys.stdout = sys.stdout, sys.stderr
names = {"__name__": "solution"}
exec(code, names)
stdout.write(json.dumps(names["solution"](*arguments), separators=(",", ":")) + "\n")
sys.stdout = stdout
