import math
import re

import pytest

import pytensor as pt
from c_programs import ROOT, compile_program, pytensor_library, run


def test_a_c_program_trains_saves_and_loads(tmp_path):
    program = compile_program([ROOT / "examples" / "train.c"], tmp_path / "train", pytensor_library())
    trained, loaded = re.search(r"trained (\S+); loaded (\S+)", run(program, tmp_path / "sine.ptf")).groups()
    assert trained == loaded and float(loaded) == pytest.approx(math.sin(1), abs=0.05)
    [result] = pt.load_function(tmp_path / "sine.ptf")(pt.asarray([[-2.0]]))
    assert result.item() == pytest.approx(math.sin(-2), abs=0.05)
    with pytest.raises(RuntimeError, match=r"no.folder"):
        run(program, tmp_path / "no/folder")
