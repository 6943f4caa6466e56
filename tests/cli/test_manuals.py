"""Message catalogues, man pages and bash completion."""
import re
import shlex
import subprocess

import pytest

from programs import BUILD, ROOT, environment, plywise, plywise_json, run

STALE = "run scripts/refresh-catalogues, and translate what is new"
LANGUAGES = {"de": ("Küken", "unbekannter Befehl"), "ja": ("ひよこ", "不明なコマンド"),
             "lv": ("cālis", "nezināma komanda")}


def tool(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8",
                            **{"env": environment(), **options})
    assert result.returncode == 0, result.stderr
    return result


def test_the_template_is_current(tmp_path):
    tool(ROOT / "scripts/refresh-catalogues", tmp_path / "fresh.pot")
    assert (tmp_path / "fresh.pot").read_text() == (ROOT / "po/plywise.pot").read_text(), STALE


def test_the_template_has_every_word_of_the_page():
    """xgettext can take a shift for markup, and then passes over the rest of the file."""
    template = (ROOT / "po/plywise.pot").read_text()
    scripts = [*ROOT.glob("web/**/*.js"), *ROOT.glob("site/**/*.js")]
    marked = [text for script in scripts
              for text in re.findall(r"\b[Nn]?_\(\s*'([^']+)'", script.read_text())]
    assert marked and [text for text in marked if f'msgid "{text}' not in template] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_is_complete_and_credited(language):
    catalogue = ROOT / f"po/{language}.po"
    tool("msgcmp", catalogue, ROOT / "po/plywise.pot")
    assert "Model-translated" in catalogue.read_text()


@pytest.mark.parametrize("language", LANGUAGES)
def test_both_programs_speak_the_language_but_records_do_not(language):
    chick, unknown = LANGUAGES[language]
    env = {"LANGUAGE": language}
    assert chick in plywise("play", "dobutsu", stdin="rules\n", env=env).stdout
    assert unknown in run("dobutsu", stdin="nonsense\n", env=env).stdout
    script = "strength 0.5\nboth\nreview\n"
    assert (plywise_json("play", "dobutsu", "--seed", 1, stdin=script, env=env)
            == plywise_json("play", "dobutsu", "--seed", 1, stdin=script))


def test_japanese_is_wrapped_by_its_width():
    screen = plywise("play", "dobutsu", stdin="rules\n", env={"LANGUAGE": "ja"}).stdout
    widths = [sum(1 if c.isascii() else 2 for c in line) for line in screen.splitlines()]
    assert 78 <= max(widths) <= 80


def test_an_installation_finds_its_catalogues_even_when_moved(tmp_path):
    tool("cmake", "--install", BUILD, "--prefix", tmp_path / "here")
    prefix = (tmp_path / "here").rename(tmp_path / "there")
    output = tool(prefix / "bin/dobutsu", input="nonsense\n", env=environment(LANGUAGE="lv"))
    assert LANGUAGES["lv"][1] in output.stdout
    for path in ["man/man6/plywise.6", "man/man6/dobutsu.6", "man/man6/3M.6",
                 "man/de/man6/dobutsu.6", "bash-completion/completions/dobutsu"]:
        assert (prefix / "share" / path).is_file()


def page(name):
    """A man page as it is shown, without hyphens added or styles."""
    result = tool("groff", "-k", "-man", "-Tutf8", "-P-cbou", "-ww", "-rHY=0", "-rLL=999n",
                  ROOT / "man" / name)
    assert result.stderr == ""
    return result.stdout


def listed_commands(help_text):
    return re.findall(r"^([a-z]+(?: [a-z]+)?) .* [a-z]", help_text, re.M)


def test_the_man_page_has_every_command_and_option():
    text = page("plywise.6")
    overview = plywise("--help").stdout.split("Commands:")[1].split("\n\n")[0]
    commands = re.findall(r"^  (\w+)", overview, re.M)
    assert "play" in commands
    for command in commands:
        own_help = plywise(command, "--help").stdout.split("Options for all")[0]
        section = re.search(rf"^   {command}\b.*\n(\n|    .*\n)*", text, re.M)
        missing = [option for option in re.findall(r"^  (--\S+)", own_help, re.M)
                   if section and option not in section[0]]
        assert section and not missing, f"{command}: run scripts/refresh-man-page.py build"


@pytest.mark.parametrize("name, command", [("plywise.6", ["plywise", "play", "tictactoe"]),
                                           ("dobutsu.6", ["dobutsu"]),
                                           ("de/dobutsu.6", ["dobutsu"])])
def test_a_man_page_has_every_command_of_the_prompt(name, command):
    names = listed_commands(run(*command, stdin="help\n").stdout)
    text = page(name)
    assert "show lines" in names and [name for name in names if name not in text] == []


def completions(line, folder):
    """What Tab offers at the end of a command line."""
    words = line.split(" ")
    function = "_plywise" if words[0] == "plywise" else f"_plywise_{words[0]}"
    script = f"""source {shlex.quote(str(ROOT / "completion/plywise.bash"))}
        COMP_LINE=$1 COMP_POINT=${{#1}}; {function} "$2" "$3" "$4"; echo "${{COMPREPLY[@]}}" """
    return set(tool("bash", "-c", script, "bash", line, BUILD / words[0], words[-1], words[-2],
                    cwd=folder).stdout.split())


@pytest.mark.parametrize("line, expected", [
    ("plywise pl", "play"),
    ("plywise help rev", "review"),
    ("plywise play d", "dobutsu"),
    ("plywise play --seed 1 --json mus", "musketeers"),
    ("plywise play ./q", "./quixo.so"),
    ("plywise play pousse:5 p", "perfect"),
    ("plywise match dobutsu random search:", "depth= time="),
    ("plywise play dobutsu matchbox:g", "games"),
    ("plywise play dobutsu human ", ""),
    ("plywise play dobutsu --s", "--seed --side"),
    ("plywise play dobutsu --side ", "first second"),
    ("plywise play dobutsu --side=s", "second"),
    ("plywise review dobutsu g", "games"),
    ("plywise solve dobutsu --data ", "tables"),
    ("plywise nonsense ", ""),
    ("dobutsu -c s", "s sg"),
    ("3M -d ", "tables"),
])
def test_bash_completion(tmp_path, line, expected):
    (tmp_path / "tables").mkdir()
    (tmp_path / "games").touch()
    (tmp_path / "quixo.so").touch()
    assert completions(line, tmp_path) == set(expected.split())
