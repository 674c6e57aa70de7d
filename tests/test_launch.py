import importlib.util
import shutil
import subprocess
import tomllib
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT = Path(__file__).parents[1]


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """A copy of the launcher that records its installs and what it hands over to, and does neither."""
    for name in "launch.py", ".python-version", "requirements.txt", "pyproject.toml":
        shutil.copy(PROJECT / name, tmp_path)
    specification = importlib.util.spec_from_file_location("launch", tmp_path / "launch.py")
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    module.installs, module.fault, module.hand_over = (
        0,
        None,
        lambda arguments, *python: [*python, *arguments],
    )

    def run(command, **_):
        if "install" in command:
            module.installs += 1
            (module.ENVIRONMENT / f"package{module.installs}").touch()
            if module.fault:
                raise module.fault

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.chdir(tmp_path)
    return module


def packages(launch):
    return sorted(path.name for path in launch.ENVIRONMENT.glob("package*"))


def test_it_installs_once_and_again_when_the_pins_change(launch):
    assert launch.main(["--port", "1"])[-2:] == ["--port", "1"]
    assert launch.main(["test", "-x"]) == ["-m", "pytest", "-x"]
    assert packages(launch) == ["package1"]
    (launch.PROJECT / "requirements.txt").write_text("other", "utf-8")
    launch.main([])
    assert packages(launch) == ["package1", "package2"]


@pytest.mark.parametrize(
    "fault", [KeyboardInterrupt(), subprocess.CalledProcessError(1, ["pip"]), OSError("full")]
)
def test_a_broken_install_gives_one_line_and_starts_afresh(launch, fault):
    launch.fault = fault
    assert launch.main([]).startswith("The installation")
    launch.fault = None
    assert launch.main(["test"]) == ["-m", "pytest"]
    assert packages(launch) == ["package2"]


def test_a_second_launch_waits_for_the_first_and_installs_nothing(launch):
    with ThreadPoolExecutor() as pool, launch.installer_lock():
        second = pool.submit(launch.main, ["test"])
        assert not wait([second], timeout=0.3).done
        launch.set_up()
    assert second.result() == ["-m", "pytest"]
    assert packages(launch) == ["package1"]


def test_another_python_passes_on_to_the_right_one_or_names_it(launch, monkeypatch):
    launch.VERSION = "3.99"
    assert launch.main([]).startswith("netsec needs Python 3.99, and this is 3.")
    monkeypatch.setattr(shutil, "which", lambda name: f"bin/{name}")
    assert launch.main(["test"]) == [Path("bin/python3.99"), launch.__file__, "test"]
    assert not launch.ENVIRONMENT.exists()


def test_an_environment_of_an_older_python_is_replaced(launch):
    launch.main([])
    launch.SETTINGS.write_text("version = 3.9.1", "utf-8")
    launch.SET_UP_FOR.unlink()
    launch.main([])
    assert packages(launch) == ["package2"]


def test_every_dependency_is_pinned_within_its_range():
    lines = (PROJECT / "requirements.txt").read_text("utf-8").splitlines()
    pins = dict(line.split(";")[0].strip().split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [
        text
        for extra in ("charts", "cluster", "test", "video")
        for text in project["optional-dependencies"][extra]
    ]
    for requirement in map(Requirement, project["dependencies"] + extras):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier
