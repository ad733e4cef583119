import gc
import itertools
import math
import re
import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import pytest

import char_model
import pytensor as pt
from c_programs import run
from example_commands import ASCII_LOCALE
from systems import posix_only


def test_beats_the_bigram_baseline_and_frees_everything(monkeypatch, capsys):
    # The clock advances a millisecond a step, so that the result does not depend on the machine.
    ticks = itertools.count(step=1e-3)
    monkeypatch.setattr(char_model, "time", SimpleNamespace(perf_counter=lambda: next(ticks)))
    monkeypatch.setattr(sys, "argv", ["char_model.py", "--seconds", "1.5"])
    gc.collect()  # or what earlier tests left would be freed meanwhile
    char_model.main()
    output = capsys.readouterr().out
    loss, baseline = map(float, re.search(r"loss: ([\d.]+) .*baseline: ([\d.]+)", output).groups())
    assert loss < baseline
    assert re.search(r"live handles: (\d+) before, \1 after", output)


def test_the_baseline_is_a_smoothed_bigram_model():
    text, held_out = [0, 1, 2, 1, 0, 1, 1, 2] * 3, [2, 1, 0, 0, 1, 2, 2, 1, 0, 1, 2]
    pairs, firsts = Counter(itertools.pairwise(text)), Counter(text[:-1])
    asked = list(itertools.pairwise(held_out))[char_model.CONTEXT - 1 :]
    expected = -sum(math.log((pairs[a, b] + 0.1) / (firsts[a] + 0.3)) for a, b in asked) / len(asked)
    tensors = (pt.asarray(part, dtype=pt.uint8) for part in (text, held_out))
    assert char_model.bigram_loss(*tensors, 3) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("contents", "complaint"), [(None, "No such file"), (b"", "has 0 bytes"), (b"too short", "at least 2,000")]
)
def test_a_bad_file_gets_one_line(tmp_path, contents, complaint):
    path = tmp_path / "text"
    if contents is not None:
        path.write_bytes(contents)
    result = subprocess.run([sys.executable, char_model.__file__, path], capture_output=True, text=True)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert complaint in result.stderr
    assert str(path) in result.stderr


@pytest.mark.parametrize("data", [bytes(range(256)) * 8, b"a" * 2000, "naïve \x1b[2J 文字 ".encode() * 200])
def test_any_bytes_will_do(data, capsys):
    char_model.demonstrate(data, 0.1)
    output = capsys.readouterr().out
    assert "held-out loss" in output
    assert "\x1b" not in output


@posix_only  # Windows has no such locale
def test_an_ascii_locale(tmp_path):
    (tmp_path / "文字").write_bytes("naïve 文字 ".encode() * 200)
    output = run(sys.executable, char_model.__file__, tmp_path / "文字", "--seconds", 0.1, environment=ASCII_LOCALE)
    assert output.isascii() and "?" in output and "held-out loss" in output
