"""Python files as plugins of the command line."""

import json
import shutil

import pytest
from support import EXAMPLES, command

SMALL = ["--set=rows=3", "--set=cols=5"]
NEIGHBOUR = """
import assay, helper
from softmax import softmax, temporaries

@softmax.variant
def mine(x):
    return helper.SCALE * temporaries(x)
"""


@pytest.fixture
def project(tmp_path):
    def make(name, scale=1):
        folder = tmp_path / name
        folder.mkdir()
        shutil.copy(EXAMPLES / "softmax.py", folder)
        (folder / "helper.py").write_text(f"SCALE = {scale}\n")
        (folder / "mine.py").write_text(NEIGHBOUR)
        return folder

    return make


def variants_of(run):
    assert run.returncode == 0, run.stderr
    return sorted(variant["name"] for variant in json.loads(run.stdout)["variants"])


def test_what_a_file_imports_is_a_rival_but_not_a_subject(project):
    folder = project("with a blank")
    flags = ["--plugin", folder / "mine.py", *SMALL, "--format=json"]
    everything = ["softmax/blocked", "softmax/mine", "softmax/temporaries"]
    assert variants_of(command("check", *flags)) == ["softmax/mine"]
    assert variants_of(command("check", *flags, "--plugin", folder / "softmax.py")) == everything
    assert variants_of(command("decide", *flags, "--budget=0")) == everything


def test_two_builds_get_their_own_modules(project):
    old, new = project("old") / "mine.py", project("new", 2) / "mine.py"
    run = command("compare", old, new, *SMALL, "--budget=0")
    assert run.returncode == 1
    assert "REGRESSION softmax/mine: the new build fails" in run.stdout
    assert "The old build fails" not in run.stdout
    assert f"assay check softmax/mine --plugin {old} --plugin {new}" not in run.stdout


def test_a_run_is_not_resumed_after_an_imported_module_has_changed(project):
    folder = project("one")
    flags = ["check", "--plugin=mine.py", *SMALL, "--results=results.json"]
    assert command(*flags, cwd=folder).returncode == 0
    assert str(folder) not in (folder / "results.json").read_text()
    (folder / "helper.py").write_text("SCALE = 2\n")
    assert "helper.py" in command(*flags, "--resume", cwd=folder).stderr
    assert command(*flags, cwd=folder).returncode == 1


def test_the_manuals_first_variant_passes(tmp_path):
    page = (EXAMPLES.parents[1] / "docs/python.md").read_text()
    (tmp_path / "first.py").write_text(page.split("```python\n")[1].split("```")[0])
    run = command("check", "--plugin", tmp_path / "first.py", "--budget=1")
    assert run.returncode == 0, run.stdout


def test_assay_run_applies_a_variant_to_a_file(tmp_path):
    (tmp_path / "x.txt").write_text("1 1\n5 5\n")
    flags = ["--plugin", EXAMPLES / "softmax.py", "--input", tmp_path / "x.txt", "--set=type=f32"]
    assert command("run", "softmax/blocked", *flags).stdout == "0.5 0.5\n0.5 0.5\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def f(:\n", "SyntaxError"),
        ("import no_such_module\n", 'File "bad.py", line 1'),
        ("x = 1\n", "defines no variant or operation"),
        ("import assay\nassay.check('reduce')\n", "if __name__ == '__main__'"),
        ("import assay\nassay.variant('nothing', name='v')(len)\n", "needs the operation nothing"),
        ("import assay\nfor _ in 1, 2: assay.variant('scan')(len)\n", "defines scan/len twice"),
        ("import assay\nassay.variant('scan', tile='big')(len)\n", "a list of whole numbers"),
        ("import sys\nsys.exit(0)\n", "SystemExit"),
    ],
)
def test_a_file_that_cannot_be_used_is_bad_input(tmp_path, text, message):
    (tmp_path / "bad.py").write_text(text)
    run = command("check", "--plugin=bad.py", cwd=tmp_path)
    assert run.returncode == 2
    assert message in run.stderr


def test_a_parameter_that_names_nothing_lists_what_there_is(tmp_path):
    text = "import assay\n@assay.variant('scan')\ndef mine(x, result): pass\n"
    (tmp_path / "select.py").write_text(text)
    run = command("check", "--plugin=select.py", "--set=n=5", cwd=tmp_path)
    assert "has the parameter 'x', and this case has only" in " ".join(run.stdout.split())
