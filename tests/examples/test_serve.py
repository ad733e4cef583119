import numpy as np
import pytest

import pytensor as pt
import spirals
from c_programs import ROOT, compile_program, pytensor_library, run


def test_a_c_program_serves_what_python_trained(tmp_path):
    path = tmp_path / "spirals.ptf"
    spirals.main(str(path))
    program = compile_program([ROOT / "examples" / "serve.c"], tmp_path / "serve", pytensor_library())
    points, arms = spirals.spirals(200)
    output = run(program, path, stdin="".join(f"{x!r} {y!r}\n" for x, y in points.tolist()))
    served, loaded = np.loadtxt(output.splitlines(), np.float32), pt.load_function(path)
    assert np.mean(served.argmax(axis=1) == arms.numpy()) > 0.97
    np.testing.assert_array_equal(served, pt.concat([loaded(point[None]) for point in points]))

    with pytest.raises(RuntimeError, match="enough for a whole argument"):
        run(program, path, stdin="0.5")
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(RuntimeError, match="it is truncated"):
        run(program, path)
