"""Calls the solution in the file named, with the JSON array of arguments on standard input.

That is the function `solution`. With a second argument, which describes the types and the way of
calling, it is a class as people post it for LeetCode.
"""

import bisect, collections, copy, datetime, functools, heapq, itertools, json, math
import operator, random, re, statistics, string, sys, typing

# LeetCode imports each of these modules and all its names. `builtins` is last to get `pow` back.
MODULES = """typing string re datetime collections heapq bisect copy math random statistics
itertools functools operator sys json builtins""".split()
INTEGER_BITS = {"i32": 32, "i64": 64}


class ListNode:
    def __init__(self, val=0, next=None):
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val, self.left, self.right = val, left, right


def leetcode_names(source):
    """What a solution can use on the site without importing it."""
    names = {"ListNode": ListNode, "TreeNode": TreeNode}
    exec("".join(f"from {module} import *\n" for module in MODULES), names)
    for module in MODULES:
        # People write both `bisect.bisect_left(…)` and `bisect(…)`, so the source decides.
        if module not in names or re.search(rb"\b%s\." % module.encode(), source):
            names[module] = sys.modules[module]
    if re.search(rb"\bSorted(List|Dict|Set)\b", source):
        exec("from sortedcontainers import *", names)
    return names


def nodes_of(root):
    """The root and then both links of each node, level by level."""
    links = [root]
    for node in links:
        if node is not None:
            links += node.left, node.right
    return links


def decode(value, kind, earlier):
    """The Python object for a JSON `value`. A number for a tree is a node of an `earlier` one."""
    if isinstance(kind, list):
        return [decode(item, kind[0], earlier) for item in value]
    if kind == "list":
        return functools.reduce(lambda rest, item: ListNode(item, rest), reversed(value), None)
    if kind == "tree" and isinstance(value, int):
        root = next(argument for argument in earlier if isinstance(argument, TreeNode))
        return next(node for node in nodes_of(root) if node and node.val == value)
    if kind == "tree":
        links = [None if item is None else TreeNode(item) for item in value]
        children = iter(links[1:])
        for node in filter(None, links):
            node.left, node.right = next(children, None), next(children, None)
        return links[0] if links else None
    return float(value) if kind == "f64" else value


def decode_all(values, function):
    arguments = []
    for value, kind in zip(values, function["parameters"]):
        arguments.append(decode(value, kind, arguments))
    return arguments


def encode(result, kind):
    """The JSON value for a `result`. One that the type cannot hold is an error, since the
    statement cannot allow the input that led to it."""
    if kind is None:
        return None
    if kind == "list":
        values = []
        while result:
            values.append(result.val)
            result = result.next
        return values
    if kind == "tree":
        values = [None if node is None else node.val for node in nodes_of(result)]
        while values and values[-1] is None:
            values.pop()
        return values
    if result is None:
        sys.exit("the Python solution returned None")
    if isinstance(kind, list):
        return [encode(item, kind[0]) for item in result]
    if kind in INTEGER_BITS:
        limit = 1 << (INTEGER_BITS[kind] - 1)
        if not -limit <= result < limit or result != int(result):
            sys.exit(f"the Python solution returned {result}, which is no {kind}")
        return int(result)
    return bool(result) if kind == "bool" else result


def is_same_name(first, second):
    """`twoSum` is `two_sum`. `move` is a keyword in Rust, so it has another name there."""
    letters = lambda name: name.replace("_", "").lower().replace("makeamove", "move")
    return letters(first) == letters(second)


def find(names, wanted):
    """The one of `names` that means `wanted`."""
    for name in sorted(names, key=lambda name: (name != wanted, name.startswith("_"))):
        if is_same_name(name, wanted):
            return name
    sys.exit(f"the Python solution has nothing that is named like `{wanted}`")


def method(instance, name):
    return getattr(instance, find(dir(instance), name))


def call_as_leetcode(names, values, signature):
    usage, detail = signature["usage"], signature["detail"]
    class_name = signature["name"] if usage in ("design", "round-trip") else "Solution"
    new = names[find(names, class_name)]
    if usage == "design":
        calls, lists = values
        instance, results = new(*decode_all(lists[0], detail[0])), [None]
        for name, values in zip(calls[1:], lists[1:]):
            function = next(it for it in detail[1:] if is_same_name(it["name"], name))
            result = method(instance, name)(*decode_all(values, function))
            results.append(encode(result, function["result"]))
        return results

    instance, arguments = new(), decode_all(values, signature)
    if usage == "round-trip":
        result = method(instance, detail[1])(method(instance, detail[0])(*arguments))
    else:
        result = method(instance, signature["name"])(*arguments)
    if usage == "in-place":
        result = arguments[detail]
    elif usage == "prefix":
        result = arguments[detail][:result]
    return encode(result, signature["result"])


def main():
    sys.setrecursionlimit(1_000_000)
    values = json.loads(sys.stdin.buffer.read())
    with open(sys.argv[1], "rb") as file:
        source = file.read()
    signature = json.loads(sys.argv[2]) if len(sys.argv) > 2 else None
    # What the file prints is not its result.
    stdout, sys.stdout = sys.stdout, sys.stderr
    names = leetcode_names(source) if signature else {}
    names["__name__"] = "solution"
    exec(compile(source, sys.argv[1], "exec"), names)
    result = call_as_leetcode(names, values, signature) if signature else names["solution"](*values)
    stdout.write(json.dumps(result, separators=(",", ":"), allow_nan=not signature) + "\n")
    sys.stdout = stdout


main()
