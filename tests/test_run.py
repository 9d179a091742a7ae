import os

import pytest

import run


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What run.py would have run, in a checkout of its own."""
    (tmp_path / "pyproject.toml").write_text("one")
    (tmp_path / ".venv").mkdir()
    for name, path in (("ROOT", tmp_path), ("VENV", tmp_path / ".venv")):
        monkeypatch.setattr(run, name, path)
    made = []
    monkeypatch.setattr(run, "set_up", lambda *command: made.append(" ".join(map(str, command))))
    return made


def test_it_installs_again_only_when_pyproject_changes(commands):
    def installs(extra):
        commands.clear()
        run.install_project(extra)
        return any("pip install" in command for command in commands)

    assert [installs(None), installs(None), installs("test"), installs("test"), installs(None)] == [
        True,
        False,
        True,
        False,
        False,
    ]
    (run.ROOT / "pyproject.toml").write_text("two")
    assert installs(None)


@pytest.mark.skipif(os.name != "posix", reason="only Linux lacks the libraries")
def test_missing_libraries_are_installed_by_root_and_named_to_others(commands, monkeypatch):
    monkeypatch.setattr(run, "OTHER_INSTALLERS", {})
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(SystemExit, match=r"sudo .*install -y libabsent1'"):
        run.install_libraries({"c": "libc6", "bayesgui-absent": "libabsent1"})
    assert not commands
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    run.install_libraries({"bayesgui-absent": "libabsent1"})
    assert commands[0].endswith("install -y libabsent1")
