"""One C client prints the same on our library as on TensorFlow's."""

import re
from pathlib import Path

import pytest

from c_programs import compile_program, pytensor_library, run, tensorflow_library

FOLDER = Path(__file__).parent / "scenario"
SOURCES = sorted(FOLDER.glob("*.c"))
TOPICS = re.findall(r'\{"(\w+)", \1\}', (FOLDER / "main.c").read_text())


def lines_by_topic(output):
    sections = (section.splitlines() for section in re.split(r"^# ", output, flags=re.MULTILINE)[1:])
    return {topic: lines for topic, *lines in sections}


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    program = compile_program(SOURCES, tmp_path_factory.mktemp("reference") / "scenario", tensorflow_library())
    return lines_by_topic(run(program))


@pytest.fixture(scope="module", params=[pytensor_library, tensorflow_library], ids=["our_headers", "their_headers"])
def program(request, tmp_path_factory):
    """The scenario on our library. With TensorFlow's headers, it stands for a client that already exists."""
    output = tmp_path_factory.mktemp("ours") / "scenario"
    return compile_program(SOURCES, output, pytensor_library(), headers=request.param())


def test_every_topic_observes_something(reference):
    assert list(reference) == TOPICS
    assert all(reference.values())


@pytest.mark.parametrize("topic", TOPICS)
def test_topic_prints_the_same(reference, program, topic):
    assert lines_by_topic(run(program, topic))[topic] == reference[topic]


def test_our_headers_work_on_tensorflow(reference, tmp_path):
    program = compile_program(SOURCES, tmp_path / "scenario", tensorflow_library(), headers=pytensor_library())
    assert lines_by_topic(run(program)) == reference
