"""Runs one Python source many times, each in a fork of this loaded interpreter.

Standard input is a socket. A request is three paths, for the run's streams, and its arguments,
with zero bytes between them. The replies are numbers of eight bytes: the run's process id, and
when it has ended, its wait status and its resident peak in KiB.
"""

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

source = sys.argv[1]
sys.path[0] = os.path.dirname(os.path.realpath(source))
with open(source, "rb") as file:
    code = compile(file.read(), source, "exec")
for name in set(PRELOADED.split()) & set(code.co_names):
    __import__(name)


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
    control = os.dup(0)
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    gc.freeze()
    while request := os.read(control, 1 << 16):
        words = os.fsdecode(request).split("\0")
        for fd, path in enumerate(words[:3]):
            opened = os.open(path, os.O_WRONLY if fd else os.O_RDONLY)
            os.dup2(opened, fd)
            os.close(opened)
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.setpgid(0, 0)
                os.close(control)
                status = run(words[3:])
            finally:
                os._exit(status & 0xFF)
        os.write(control, child.to_bytes(8, "little"))
        _, status, usage = os.wait4(child, 0)
        os.write(control, status.to_bytes(8, "little") + usage.ru_maxrss.to_bytes(8, "little"))


serve()
