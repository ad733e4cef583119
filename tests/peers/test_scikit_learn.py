"""scikit-learn's own check of each estimator that supports the Array API, on tensors."""

import os
import subprocess
import sys

# SciPy reads its switch when it is imported, so the checks run in a process of their own.
PROGRAM = """
from sklearn.utils import get_tags
from sklearn.utils._test_common.instance_generator import _tested_estimators, _yield_instances_for_check
from sklearn.utils.estimator_checks import check_array_api_input as check

for kind in _tested_estimators():
    if get_tags(kind).array_api_support:
        name = type(kind).__name__
        for estimator in _yield_instances_for_check(check, kind):
            check(name, estimator, "pytensor", dtype_name="float32")
            # Two of PCA's components are noise here, and GaussianNB's score is a mean in the default dtype.
            check(name, estimator, "pytensor", dtype_name="float64", check_values=name not in ("PCA", "GaussianNB"))
        print(name)
"""


def test_every_estimator():
    environment = os.environ | {"SCIPY_ARRAY_API": "1"}
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM], env=environment, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
    assert {"LogisticRegression", "PCA", "Ridge"} <= set(result.stdout.split())
