"""tfjs-node's own specs, on its unmodified addon."""

import re
import subprocess
from pathlib import Path

from c_programs import pytensor_library
from clients.tfjs_node import PACKAGE, TOOLS, bundle_specs, link_addon
from toolchains import require


def report_of(*runner):
    require(*TOOLS)
    library = pytensor_library()
    link_addon(library, headers=library)
    result = subprocess.run(["node", bundle_specs(*runner)], cwd=PACKAGE, capture_output=True, text=True, timeout=900)
    report = re.sub(r"\x1b\[\d+m", "", result.stdout) + result.stderr
    assert result.returncode == 0, report
    return report


def test_passes_every_spec():
    """tfjs-node itself marks five as pending. libtensorflow 2.19 fails two of the others."""
    report = report_of()
    assert "\n3883 specs, 0 failures, 5 pending" in report, report


def test_passes_the_specs_of_images_models_and_tensorboard():
    report = report_of(Path(__file__).with_name("node_specs.js"))
    assert "\n24 specs, 0 failures\n" in report, report
