"""The wheel as a whole, and the examples in its documents."""
import doctest
import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat

import ramify

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = Path(ramify.__file__).parent


def test_the_wheel_brings_the_command():
    program = Path(sys.executable).parent / "ramify"
    assert subprocess.check_output([program, "--version"], text=True) == f"ramify {ramify.__version__}\n"
    assert ramify.__version__ == importlib.metadata.version("ramify")
    assert subprocess.run([program, "solve", "jugs", "3,6"], capture_output=True).returncode == 1


def test_the_wheel_needs_only_the_systems_own_libraries():
    listing = subprocess.check_output(["ldd", ramify._engine.__file__], text=True)
    outside = {name for name, path in re.findall(r"(\S+?)\.so\S* => (.*)", listing) if str(PACKAGE) not in path}
    assert outside <= {"libc", "libm", "libdl", "libpthread", "librt", "libgcc_s", "libstdc++"}


def test_the_stubs_name_what_the_module_has():
    assert (PACKAGE / "py.typed").exists()
    stubs = (PACKAGE / "_engine.pyi").read_text()
    holders = [ramify._engine, ramify._engine.Loaded, ramify._engine.Rules, ramify._engine.Functions]
    assert {name for holder in holders for name in vars(holder) if not name.startswith("_")} == set(
        re.findall(r"^(?: *def |class |(?=\w+:))([a-zA-Z]\w*)", stubs, re.MULTILINE))


def test_everything_public_has_a_docstring():
    for name in set(ramify.__all__) - {"__version__"}:
        public = getattr(ramify, name)
        members = [member for name, member in vars(public).items() if not name.startswith("_")
                   and (callable(member) or isinstance(member, property))] if isinstance(public, type) else []
        assert all(each.__doc__ for each in [public, *members]), name


def test_the_manual():
    for failed, attempted in (doctest.testfile(str(ROOT / "docs" / "python.md"), False, optionflags=doctest.ELLIPSIS),
                              doctest.testmod(ramify)):
        assert failed == 0 < attempted


def test_the_notebook(tmp_path, monkeypatch):
    for variable in "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR":
        monkeypatch.setenv(variable, str(tmp_path))
    subprocess.run([sys.executable, "-m", "ipykernel", "install", "--user", "--name", "tested"], check=True,
                   capture_output=True)
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    nbclient.execute(notebook, kernel_name="tested", timeout=120)
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    assert sum("image/svg+xml" in data for data in shown) == 4
    assert "'A'" in [data["text/plain"] for data in shown]
    assert "12: 168}" in shown[-1]["text/plain"]
