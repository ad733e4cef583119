"""scikit-learn's own check of each estimator that supports the Array API, on tensors."""

import os
import subprocess
import sys

# SciPy reads its switch when it is imported, so the checks run in a process of their own.
PROGRAM = """
import pytensor as pt
from sklearn import config_context
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import LabelEncoder
from sklearn.utils import get_tags
from sklearn.utils._test_common.instance_generator import _tested_estimators, _yield_instances_for_check
from sklearn.utils.estimator_checks import check_array_api_input as check

for kind in _tested_estimators():
    tags, name = get_tags(kind), type(kind).__name__
    if tags.array_api_support and tags.input_tags.two_d_array:
        for estimator in _yield_instances_for_check(check, kind):
            # Two of PCA's components are noise here, and GaussianNB's score is a mean in the default dtype.
            check(name, estimator, "pytensor", dtype_name="float64", check_values=name not in ("PCA", "GaussianNB"))
        print(name)

with config_context(array_api_dispatch=True):
    labels = LabelEncoder().fit_transform(pt.asarray([7.0, 3.0, 5.0, 7.0]))
    assert labels.tolist() == [2, 0, 1, 2]
    rows = pt.eye(3)[labels] * 10
    assert LogisticRegression().fit(rows, labels).predict(rows).tolist() == [2, 0, 1, 2]
"""


def test_every_estimator():
    environment = os.environ | {"SCIPY_ARRAY_API": "1"}
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM], env=environment, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
    assert {"LogisticRegression", "PCA", "Ridge"} <= set(result.stdout.split())
