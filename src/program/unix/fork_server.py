"""Runs one Python source many times, each in a fork of this loaded interpreter.

Standard input is a socket. A request is a word and the run's arguments, with zero bytes between
them, and carries the descriptors of its three streams. The replies are numbers of eight bytes: the run's process id, and
when it has ended, its wait status, its resident peak in KiB and its CPU time in microseconds.
"""

import _socket
import atexit
import gc
import os
import sys

# Importing these has no effect but to load them, so it can be done once.
PRELOADED = (
    "array bisect collections copy dataclasses decimal fractions functools heapq itertools math "
    "operator queue random re statistics string threading typing"
)
# The source starts so much deeper than in a plain run. Before 3.12, `exec` itself counts too.
OWN_FRAMES = 3 + (sys.version_info < (3, 12))

source, folder_place = sys.argv[1:]
folder = os.path.dirname(os.path.realpath(source))
# Nothing of the program's own may run in this process, which outlives its runs.
del sys.path[0]
with open(source, "rb") as file:
    code = compile(file.read(), source, "exec")
for name in set(PRELOADED.split()) & set(code.co_names):
    if folder_place == "last" or not os.path.exists(os.path.join(folder, name + ".py")):
        __import__(name)
sys.path.insert(0 if folder_place == "first" else len(sys.path), folder)


def run(arguments: "list[str]") -> int:
    """Does what the interpreter would, but for taking itself apart."""
    for fd, name in enumerate(["stdin", "stdout", "stderr"]):
        old = getattr(sys, name)
        new = open(  # noqa: SIM115 - it stays open for the whole run
            fd,
            "w" if fd else "r",
            buffering=1 if fd == 2 else -1,
            encoding=old.encoding,
            errors=old.errors,
            newline="\n",
            closefd=False,
        )
        setattr(sys, name, new)
        setattr(sys, "__" + name + "__", new)
    sys.argv = [source, *arguments]
    main = type(sys)("__main__")
    main.__file__ = source
    main.__dict__["__builtins__"] = sys.modules["builtins"]
    sys.modules["__main__"] = main
    status = 0
    try:
        exec(code, main.__dict__)  # noqa: S102 - running the source is the point
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        if stop.code is not None and not isinstance(stop.code, int):
            print(stop.code, file=sys.stderr)
    except BaseException as error:  # noqa: BLE001 - the interpreter would show any
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    # Files that the source opened itself are flushed as they are freed.
    main.__dict__.clear()
    gc.collect()
    return status


def serve() -> None:
    control = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, os.dup(0))
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    # PyPy has no need of it.
    if hasattr(gc, "freeze"):
        gc.freeze()
    while True:
        request, attached, _, _ = control.recvmsg(1 << 16, _socket.CMSG_SPACE(3 * 4))
        if not request:
            return
        for stream, received in enumerate(memoryview(attached[0][2]).cast("i")):
            os.dup2(received, stream)
            os.close(received)
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.setpgid(0, 0)
                control.close()
                status = run(os.fsdecode(request).split("\0")[1:])
            finally:
                os._exit(status & 0xFF)
        control.send(child.to_bytes(8, "little"))
        _, status, usage = os.wait4(child, 0)
        numbers = status, usage.ru_maxrss, int((usage.ru_utime + usage.ru_stime) * 1e6)
        control.send(b"".join(number.to_bytes(8, "little") for number in numbers))


serve()
