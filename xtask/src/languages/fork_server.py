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
    sys.argv += arguments
    status = 0
    try:
        exec(CODE, MAIN.__dict__)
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
    MAIN.__dict__.clear()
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


def check(*_):
    """Ends the running script if it has passed a limit. A timer calls this."""
    global ending
    if not child:
        return
    if time.monotonic() > deadline or os.getppid() != PARENT:
        ending = b"time"
    elif resident_bytes(child) > memory:
        ending = b"memory"
    if ending != b"exited":
        end_group(child)


def wait():
    """Returns the child's wait status."""
    signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
    try:
        return os.waitpid(child, 0)[1]
    except BaseException:
        end_group(child)
        raise
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        try:
            os.killpg(child, signal.SIGKILL)
        except OSError:
            pass


def serve(requests, replies):
    global child, deadline, memory, ending
    private = requests.fileno(), replies.fileno()
    for line in requests:
        words = line.decode().split()
        milliseconds, memory, output, length = map(int, words[:4])
        # The server never uses its standard streams, so each fork finds their buffers empty.
        for stream in 0, 1, 2:
            scratch = scratch_file()
            os.dup2(scratch, stream)
            os.close(scratch)
        os.pwrite(0, requests.read(length), 0)
        deadline, ending = time.monotonic() + milliseconds / 1000, b"exited"
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.setpgid(0, 0)
                for descriptor in private:
                    os.close(descriptor)
                resource.setrlimit(resource.RLIMIT_FSIZE, (output + 1, output + 1))
                status = run_script(words[4:])
            finally:
                os._exit(status & 255)
        status, child = wait(), None
        stdout = os.pread(1, os.lseek(1, 0, os.SEEK_END), 0)
        stderr = os.pread(2, STDERR_KEPT, max(os.lseek(2, 0, os.SEEK_END) - STDERR_KEPT, 0))
        replies.write(b"%s %d %d %d\n" % (ending, status, len(stdout), len(stderr)) + stdout + stderr)
        replies.flush()


# Every page that is written to after a fork has to be copied, so all that can be is done here.
PARENT = os.getppid()
sys.path[0] = os.path.dirname(SCRIPT)
del sys.argv[0]
with open(SCRIPT, "rb") as script:
    CODE = compile(script.read(), SCRIPT, "exec")
for source in sys.argv:
    preload(source)
# The server's own module must outlive the one that takes its name.
SERVER = sys.modules["__main__"]
MAIN = sys.modules["__main__"] = type(sys)("__main__")
MAIN.__file__, MAIN.__builtins__ = SCRIPT, builtins
child = None
signal.signal(signal.SIGALRM, check)
# The collector would otherwise touch every object in each fork.
gc.freeze()
serve(io.open(os.dup(0), "rb"), io.open(os.dup(1), "wb"))
