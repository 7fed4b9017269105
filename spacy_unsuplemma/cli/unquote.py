"""For project.yml: `python -m spacy_unsuplemma.cli.unquote MODULE ARGUMENT...` runs the module.

A path with a space needs quotation marks. On Windows, spaCy's project runner splits a command with
`shlex.split(posix=False)`, which leaves them in the argument.
"""

import runpy
import sys


def unquote(argument: str) -> str:
    return argument[1:-1] if len(argument) > 1 and argument[0] == argument[-1] == '"' else argument


if __name__ == "__main__":
    sys.argv = [unquote(argument) for argument in sys.argv[1:]]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
