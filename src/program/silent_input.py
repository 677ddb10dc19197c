"""Makes `input` print no prompt, and read an empty line past the end, as for "Press Enter"."""

import builtins
import sys

# A loop that asks again and again must end somehow.
empty_lines_left = 100


def expects_the_end(has_prompt: bool) -> bool:
    """Whether the program reads until EOFError. A handler of any error counts only with no prompt."""
    import ast

    handled = {"EOFError"} if has_prompt else {"EOFError", "Exception", "BaseException"}
    frame = sys._getframe(1)
    while frame.f_back:
        frame = frame.f_back
        try:
            with open(frame.f_code.co_filename, "rb") as file:
                tree = ast.parse(file.read())
        except (OSError, SyntaxError):
            continue
        for node in ast.walk(tree):
            if not isinstance(node, ast.Try) or not node.handlers:
                continue
            if node.lineno <= frame.f_lineno < node.handlers[0].lineno:
                kinds = [it.type or ast.Name("BaseException") for it in node.handlers]
                if any(getattr(it, "id", "") in handled for kind in kinds for it in ast.walk(kind)):
                    return True
    return False


def silent_input(prompt: object = "") -> str:
    global empty_lines_left
    line: str = sys.stdin.readline()
    if not line:
        empty_lines_left -= 1
        if empty_lines_left < 0 or expects_the_end(prompt != ""):
            raise EOFError("EOF when reading a line")
    return line.rstrip("\n")


builtins.input = silent_input
