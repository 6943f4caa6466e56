"""usage: check-abi.py LIBRARY HEADERS [DESCRIPTION]

Fails if the shared library, whose public headers are in the folder HEADERS, would break a program
that was built against the one in DESCRIPTION. Functions may be added. pw_game, pw_builtin and the
structs whose size a macro passes to a _sized function may grow at their end. Nothing else may
change. Without DESCRIPTION, prints one of the library.
"""
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

ALLOCATED_BY_THE_LIBRARY = {"pw_game", "pw_builtin"}
ABIDW = ["abidw", "--exported-interfaces-only", "--drop-undefined-syms", "--no-corpus-path",
         "--no-comp-dir-path", "--short-locs", "--no-show-locs", "--no-architecture",
         "--no-elf-needed", "--no-parameter-names"]


def structs(description: Element) -> Iterator[Element]:
    return description.iterfind(".//class-decl[@size-in-bits]")


def references(element: Element) -> set[str]:
    return {value for part in element.iter() for name, value in part.items()
            if name.endswith(("type-id", "typedef-id"))}


def drop_unused_types(description: Element) -> None:
    types = {element.get("id"): element for element in description.iterfind("abi-instr/*")}
    used: set[str] = set()
    reached = list(description.iterfind(".//function-decl"))
    for element in reached:
        reached += [types[name] for name in references(element) - used]
        used |= references(element)
    for unit in description.iterfind("abi-instr"):
        unit[:] = [element for element in unit if element in reached]


def describe(library: Path, headers: str) -> Element:
    """What a caller can see of the library: a struct that no header defines is only a name."""
    description = ElementTree.fromstring(subprocess.check_output([*ABIDW, library]))
    for struct in list(structs(description)):
        if not re.search(rf"\bstruct {struct.get('name')} {{", headers):
            del struct[:], struct.attrib["size-in-bits"]
            struct.set("is-declaration-only", "yes")
    drop_unused_types(description)
    if description.find(".//data-member") is None:
        sys.exit(f"{library} has no debugging information on its types")
    return description


def growable_structs(headers: str) -> set[str]:
    macros = re.findall(r"^#define .*_sized\(.*", headers.replace("\\\n", ""), re.MULTILINE)
    return ALLOCATED_BY_THE_LIBRARY | set(re.findall(r"sizeof\((\w+)\)", "".join(macros)))


def undo_growth(today: Element, released: Element, growable: set[str]) -> None:
    """abidiff's own way to allow a struct to grow also hides the changes within its members."""
    old = {struct.get("name"): struct for struct in structs(released)}
    for struct in structs(today):
        if (name := struct.get("name")) in growable & old.keys():
            del struct[len(old[name]):]
            struct.set("size-in-bits", old[name].attrib["size-in-bits"])


def main(library: Path, folder: Path, stored: Path | None = None) -> int:
    headers = "".join(header.read_text() for header in folder.rglob("*.h"))
    today = describe(library, headers)
    if not stored:
        ElementTree.indent(today, space="")
        print(ElementTree.tostring(today, encoding="unicode"))
        return 0
    undo_growth(today, ElementTree.parse(stored).getroot(), growable_structs(headers))
    with tempfile.NamedTemporaryFile() as file:
        ElementTree.ElementTree(today).write(file.name)
        return subprocess.call(["abidiff", "--no-default-suppression", "--no-added-syms",
                                "--harmless", stored, file.name])


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])) if len(sys.argv) in (3, 4) else __doc__)
