"""A compiler for the tests under Wine, where Zig's own does not run: ``wine_compiler.py PYTHON cc|c++ ARGUMENT...``.

It has the ziglang of that Linux Python cross-compile. Every path must be on drive Z:, which is the Linux root.
"""

import ctypes
import re
import sys
import tempfile
from pathlib import Path


def unix(word):
    return re.sub(r"(?i)z:(?=[\\/])", "", str(word)).replace("\\", "/")


python, language, *arguments = sys.argv[1:]
with tempfile.TemporaryDirectory() as folder:
    # A Linux program cannot use Wine's pipes.
    Path(folder, "in").write_bytes(sys.stdin.buffer.read() if "-" in arguments else b"")
    shell = ["/bin/sh", "-c", 'exec "$@" <"$0/in" >"$0/out" 2>&1', folder]
    words = [*shell, python, "-m", "ziglang", language, "--target=x86_64-windows-gnu", *arguments]
    vector = (ctypes.c_char_p * (len(words) + 1))(*(unix(word).encode() for word in words))
    code = ctypes.WinDLL("ntdll")["__wine_unix_spawnvp"](vector, True)
    sys.stdout.buffer.write(Path(folder, "out").read_bytes())
sys.exit(code)
