"""Runs the script named by the first argument once for each request, in a fork of this process.

Starting Python takes far longer than a small input does. The script itself only ever runs in a
fork, so no run sees anything of an earlier one.

A request is the line `MILLISECONDS MEMORY OUTPUT INPUT_BYTES ARGUMENT...` and then the input.
A reply is the line `ENDING WAIT_STATUS STDOUT_BYTES STDERR_BYTES` and then both outputs.
"""

import ast
import atexit
import builtins
import gc
import io
import os
import resource
import signal
import sys
import time

SCRIPT = sys.argv[1]
STDERR_KEPT = 1 << 16
# These do something when they are imported, or remember the standard streams.
NEVER_PRELOADED = {"antigravity", "this", "turtle", "tkinter", "logging", "multiprocessing"}


def preload(path):
    """Imports the standard modules that a file imports, unless a file beside it hides one."""
    with open(path, "rb") as file:
        nodes = ast.walk(ast.parse(file.read()))
    for node in nodes:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and node.level == 0:
            names = [node.module]
        for name in set(names) & set(getattr(sys, "stdlib_module_names", ())) - NEVER_PRELOADED:
            if not os.path.exists(os.path.join(sys.path[0], name + ".py")):
                __import__(name)


def scratch_file():
    if hasattr(os, "memfd_create"):
        return os.memfd_create("scratch")
    import tempfile

    descriptor, path = tempfile.mkstemp()
    os.unlink(path)
    return descriptor


def run_script(arguments):
    """Does what the interpreter would, from its start to its exit."""
    sys.argv = sys.argv[1:] + arguments
    encoding, errors = sys.stdout.encoding, sys.stdout.errors
    sys.stdin = sys.__stdin__ = io.open(0, encoding=encoding, errors=errors, closefd=False)
    sys.stdout = sys.__stdout__ = io.open(1, "w", encoding=encoding, errors=errors, closefd=False)
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__, main.__builtins__ = SCRIPT, builtins
    status = 0
    try:
        exec(CODE, main.__dict__)
    except SystemExit as request:
        status = request.code or 0
        if not isinstance(status, int):
            print(status, file=sys.stderr)
            status = 1
    except BaseException as error:
        error = error.with_traceback(error.__traceback__.tb_next)
        sys.excepthook(type(error), error, error.__traceback__)
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in sys.stdout, sys.__stdout__, sys.stderr:
        try:
            stream.flush()
        except (OSError, ValueError, AttributeError):
            pass
    # This closes the files that the script has left open, which writes out what they hold.
    main.__dict__.clear()
    return status


def resident_bytes(child):
    try:
        with open(f"/proc/{child}/statm") as file:
            return int(file.read().split()[1]) * resource.getpagesize()
    except OSError:
        return 0


def end_group(child):
    for kill in os.killpg, os.kill:
        try:
            kill(child, signal.SIGKILL)
        except OSError:
            pass


def wait(child, seconds, memory):
    """Returns how the child ended, and its wait status."""
    deadline, ending = time.monotonic() + seconds, "exited"

    def check(*_):
        nonlocal ending
        if time.monotonic() > deadline or os.getppid() != PARENT:
            ending = "time"
        elif resident_bytes(child) > memory:
            ending = "memory"
        if ending != "exited":
            end_group(child)

    signal.signal(signal.SIGALRM, check)
    signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
    try:
        status = os.waitpid(child, 0)[1]
    except BaseException:
        end_group(child)
        raise
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
    try:
        os.killpg(child, signal.SIGKILL)
    except OSError:
        pass
    return ending, status


def serve(requests, replies):
    for line in requests:
        words = line.decode().split()
        milliseconds, memory, output, length = map(int, words[:4])
        streams = [scratch_file() for _ in range(3)]
        os.pwrite(streams[0], requests.read(length), 0)
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.setpgid(0, 0)
                for number, descriptor in enumerate(streams):
                    os.dup2(descriptor, number)
                for descriptor in requests.fileno(), replies.fileno():
                    os.close(descriptor)
                resource.setrlimit(resource.RLIMIT_FSIZE, (output + 1, output + 1))
                status = run_script(words[4:])
            finally:
                os._exit(status & 255)
        ending, status = wait(child, milliseconds / 1000, memory)
        stdout_size, stderr_size = (os.fstat(stream).st_size for stream in streams[1:])
        stdout = os.pread(streams[1], stdout_size, 0)
        stderr = os.pread(streams[2], STDERR_KEPT, max(stderr_size - STDERR_KEPT, 0))
        for descriptor in streams:
            os.close(descriptor)
        replies.write(f"{ending} {status} {len(stdout)} {len(stderr)}\n".encode() + stdout + stderr)
        replies.flush()


PARENT = os.getppid()
sys.path[0] = os.path.dirname(SCRIPT)
with open(SCRIPT, "rb") as script:
    CODE = compile(script.read(), SCRIPT, "exec")
for source in sys.argv[1:]:
    preload(source)
# The collector would otherwise touch every object, and so copy every page, in each fork.
gc.freeze()
# The server's own module must outlive the one that takes its name in each fork.
SERVER = sys.modules["__main__"]
serve(io.open(os.dup(0), "rb"), io.open(os.dup(1), "wb"))
