"""Plywise outside its checkout: installed, from the package, and from a clone."""
import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from programs import BUILD, ROOT, SANITIZED, environment

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitized build is not one to install")

PROGRAMS = ["plywise", "dobutsu", "3M"]
PROBED = ["W WWW/.../BBB: loss in 6", "b1-b2: loss in 6", "a1-a2: loss in 4", "c1-c2: loss in 4"]


def shell(command, folder, prefix=None, check=True, **variables):
    """What a command prints, for a user who has put `prefix` on the usual paths."""
    if prefix:
        library = next(prefix.rglob("libplywise.so")).parent
        variables.update(PATH=f"{prefix}/bin:{os.environ['PATH']}", LD_LIBRARY_PATH=library,
                         PKG_CONFIG_PATH=library / "pkgconfig", CMAKE_PREFIX_PATH=prefix)
    env = environment(PLYWISE_DATA=folder / "tables", **variables)
    for inherited in "MAKEFLAGS", "MAKELEVEL", "BUILD", "CMAKE_FLAGS":
        env.pop(inherited, None)
    result = subprocess.run(command, shell=True, cwd=folder, env=env, capture_output=True,
                            text=True, timeout=1200)
    assert result.returncode == 0 or not check, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation, moved after it was made."""
    folder = tmp_path_factory.mktemp("install")
    shell(f"cmake --install '{BUILD}' --prefix '{folder}/first' && mv first moved", folder)
    return folder / "moved"


@pytest.fixture
def examples(prefix, tmp_path):
    return shutil.copytree(prefix / "share/doc/plywise/examples", tmp_path / "examples")


def assert_complete(prefix):
    for pattern in [*(f"bin/{name}" for name in PROGRAMS),
                    *(f"share/man/man6/{name}.6*" for name in PROGRAMS),
                    "share/man/de/man6/dobutsu.6*", "share/bash-completion/completions/plywise",
                    *(f"share/locale/{name}/LC_MESSAGES/plywise.mo" for name in ("de", "lv", "ja")),
                    "include/plywise/plugin.h", "**/libplywise.so.0", "**/libplywise.a",
                    "**/pkgconfig/plywise.pc", "**/cmake/plywise/plywise-config.cmake"]:
        assert any(prefix.glob(pattern)), pattern


def assert_solves_dobutsu(prefix, folder):
    shell("plywise solve dobutsu", folder, prefix)
    start = json.loads(shell("plywise probe dobutsu start --json", folder, prefix))
    assert (start["result"], start["plies"]) == ("loss", 78)


def test_everything_is_installed(prefix):
    assert_complete(prefix)


def test_the_libraries_offer_just_what_the_headers_declare(prefix, tmp_path):
    shell(f"cat '{prefix}'/include/plywise/*.h | cc -xc - -fsyntax-only -aux-info functions "
          "$(pkg-config --cflags plywise)", tmp_path, prefix)
    functions = (tmp_path / "functions").read_text()
    declared = set(re.findall(r"\*/ extern [^(]*\b(pw_\w+) \(", functions))
    for option, name in ("-D", "libplywise.so"), ("-g", "libplywise.a"):
        symbols = shell(f"nm {option} --defined-only '{next(prefix.rglob(name))}'", tmp_path)
        assert set(re.findall(r"^\w+ \w (\S+)", symbols, re.MULTILINE)) == declared


@pytest.mark.parametrize("compiler", ["cc -xc -std=c11", "c++ -xc++ -std=c++11"])
def test_each_header_stands_alone(prefix, tmp_path, compiler):
    for header in (prefix / "include/plywise").glob("*.h"):
        shell(f"echo '#include <plywise/{header.name}>' | {compiler} - -fsyntax-only -pedantic "
              "-Wall -Wextra -Werror $(pkg-config --cflags plywise)", tmp_path, prefix)


@pytest.mark.parametrize("build, probe", [
    ("cc probe.c -o probe $(pkg-config --cflags --libs plywise)", "./probe"),
    ("cc probe.c -o probe $(pkg-config --static --cflags --libs plywise"
     " | sed s/-lplywise/-l:libplywise.a/)", "LD_LIBRARY_PATH= ./probe"),
    ("true", f"'{sys.executable}' probe.py")])
def test_probing_from_a_program(prefix, examples, build, probe):
    shell(f"{build} && cc -shared -fPIC $(pkg-config --cflags plywise) quixo.c -o quixo.so",
          examples, prefix)
    assert shell(f"{probe} hexapawn start", examples, prefix).splitlines() == PROBED
    assert shell(f"{probe} ./quixo.so:3 start", examples, prefix).startswith(
        "X .../.../...: win in 7\n")
    assert "probe: there is no game" in shell(f"! {probe} chess start 2>&1", examples, prefix)


def test_a_cmake_project_finds_the_library(prefix, examples):
    (examples / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.20)
        project(mine C)
        find_package(plywise 0.1 REQUIRED)
        add_library(nim MODULE nim.c)
        target_link_libraries(nim plywise::plugin)
        foreach(kind plywise static)
            add_executable(with_${kind} probe.c)
            target_link_libraries(with_${kind} plywise::${kind})
        endforeach()""")
    shell("cmake -G Ninja . && ninja", examples, prefix)
    for program in "with_plywise", "with_static":
        assert shell(f"./{program} ./libnim.so 'A 0 0 5'", examples).startswith("A 0 0 5: win in 1")


def test_a_plugin_that_is_rebuilt_while_loaded_is_refused(prefix, examples):
    (examples / "reload.py").write_text("""if True:
        import os, probe
        library = probe.load_library()
        game = probe.checked(library.pw_game_open, b"./a.so")
        os.replace("b.so", "a.so")
        try:
            probe.checked(library.pw_game_open, b"./a.so")
        except probe.PlywiseError as error:
            print(error)
        library.pw_game_close(game)
        print(next(probe.probe(library, "./a.so", "start"))[0])""")
    compile_plugin = "cc -shared -fPIC $(pkg-config --cflags plywise)"
    output = shell(f"{compile_plugin} tictactoe.c -o a.so && {compile_plugin} nim.c -o b.so && "
                   f"'{sys.executable}' reload.py", examples, prefix)
    assert "has changed since it was loaded" in output and output.endswith("A 3 4 5\n")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(),
                      re.MULTILINE | re.DOTALL)


def test_the_tutorial_does_what_it_shows(prefix, tmp_path):
    (tmp_path / "breakthrough.c").write_text("\n".join(blocks("tutorial.md", "c")))
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks("tutorial.md", "console")),
                       re.MULTILINE)
    assert len(steps) >= 5
    for command, shown in steps:
        output = shell(command, tmp_path, prefix, check="check ./wrong" not in command)
        assert output.startswith(shown)


def test_the_main_job_from_the_package(tmp_path):
    shell(f"cpack -G DEB --config '{BUILD}/CPackConfig.cmake' -B . && dpkg-deb -x *.deb root",
          tmp_path)
    assert_complete(tmp_path / "root/usr")
    assert_solves_dobutsu(tmp_path / "root/usr", tmp_path)

    # Every library that a program names, linked or loaded on demand, comes with the package.
    depends = re.findall(r"(?:^|, )([^ ,\n]+)", shell("dpkg-deb -f *.deb Depends", tmp_path))
    assert not any("mpi" in package for package in depends)
    installed = shell("dpkg-query -W -f '${Package} ${Provides}\\n'", tmp_path).splitlines()
    packages = [line.split()[0] for line in installed if set(line.split()) & set(depends)]
    files = shell(f"dpkg-query -L {' '.join(packages)}", tmp_path)
    provided = set(re.findall(r"/(lib[\w-]+)\.so\.\d", files))
    for program in PROGRAMS:
        content = (tmp_path / "root/usr/bin" / program).read_bytes().decode("latin-1")
        assert set(re.findall(r"(lib[a-z][\w-]*)\.so\.\d", content, re.ASCII)) <= provided


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_the_main_job_from_a_clone(tmp_path):
    # Without optimisation, it compiles in half the time.
    shell(f"git clone -q '{ROOT.as_uri()}' clone && make -C clone install PREFIX='{tmp_path}/usr'"
          " CMAKE_FLAGS=-DCMAKE_BUILD_TYPE=Plain && rm -rf clone", tmp_path)
    assert_complete(tmp_path / "usr")
    assert_solves_dobutsu(tmp_path / "usr", tmp_path)
