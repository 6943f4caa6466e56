"""usage: make-site.py BUILD OUT TABLE...

Lays out the static site in OUT, from BUILD/wasm, BUILD/catalogues, web/ and site/.
Each TABLE is a file that `plywise solve` wrote. docs/site.md describes the result.
"""
import base64
import gzip
import hashlib
import json
import re
import shutil
import struct
import subprocess
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# A piece is one block, unless that is tiny, or there would be more files than some hosts take.
PIECE_BYTES_MIN, PIECES_MAX = 1000, 8000
PIECE_FORMAT = 1
HEADER, FOOTER = struct.Struct("<16x64s12xI8x"), struct.Struct("<4xI2xHIQ8x")
POLICY = ("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; "
          "form-action 'none'")

Files = dict[str, bytes]


def block_ends(table: bytes) -> Iterator[int]:
    """Where each block and each tier's catalogue ends: see docs/table-format.md."""
    _, tiers = HEADER.unpack_from(table)
    start = HEADER.size
    for end in struct.unpack_from(f"<{tiers}Q", table, len(table) - 8 * (tiers + 1)):
        if end > start:
            _, key_bytes, block_slots, slots = FOOTER.unpack_from(table, end - FOOTER.size)
            blocks = -(-slots // block_slots)
            entries = end - FOOTER.size - blocks * (16 + key_bytes)
            for block_end, _ in struct.iter_unpack("<QQ", table[entries:entries + 16 * blocks]):
                yield start + block_end
            yield end
        start = end


def cut(table: bytes) -> list[bytes]:
    *ends, last = block_ends(table)
    least = len(table) // PIECES_MAX if len(ends) > PIECES_MAX else PIECE_BYTES_MIN
    cuts = [0, HEADER.size]
    for end in ends:
        if end - cuts[-1] >= least:
            cuts.append(end)
    return [table[start:end] for start, end in zip(cuts + [last], cuts[1:] + [last, len(table)])]


def publish_table(file: Path, out: Path) -> dict[str, object]:
    table = file.read_bytes()
    name = hashlib.sha256(table + b"%d %d %d" % (PIECE_FORMAT, PIECE_BYTES_MIN, PIECES_MAX))
    folder = f"tables/{file.stem}-{name.hexdigest()[:10]}/"
    pieces = cut(table)
    (out / folder).mkdir(parents=True)
    for number, piece in enumerate(pieces[1:-1], 1):
        path = f"{folder}{number}.bin"
        (out / path).write_bytes(piece + struct.pack("<I", zlib.crc32(path.encode() + piece)))
    return {
        "game": HEADER.unpack_from(table)[0].rstrip(b"\0").decode(), "path": f"tables/{file.name}",
        "folder": folder, "sizes": [len(piece) for piece in pieces],
        "head": base64.b64encode(pieces[0]).decode(), "tail": base64.b64encode(pieces[-1]).decode(),
    }


def constants(keyword: str, **values: object) -> bytes:
    return "".join(f"{keyword} {name} = {json.dumps(value, separators=(',', ':'))};\n"
                   for name, value in values.items()).encode()


def page_files(build: Path, tables: list[dict[str, object]]) -> Files:
    """Those of site/ take the place of those of web/."""
    files = {str(file.relative_to(ROOT / top)): file.read_bytes() for top in ("web", "site")
             for file in sorted((ROOT / top).rglob("*"))
             if file.suffix in (".html", ".css", ".js", ".svg")}
    catalogues = {f"languages/{file.parts[-3]}.mo": file.read_bytes()
                  for file in sorted(build.glob("catalogues/*/LC_MESSAGES/plywise.mo"))}
    facts = [{"path": path, "size": len(data), "crc": zlib.crc32(data)}
             for path, data in catalogues.items()]
    return files | catalogues | {
        "engine.bin": gzip.compress((build / "wasm/engine.wasm").read_bytes(), mtime=0),
        "contents.js": constants("export const", PUBLISHED=tables, CATALOGUES=facts),
    }


def index_page(page: str, folder: str) -> bytes:
    page = re.sub(r'\b(href|src)="(?!#)', rf'\1="{folder}', page)
    return page.replace("<title>", f"""\
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon-192.png">
<link rel="license" href="licences.txt">
<title>""").encode()


def icons() -> Files:
    return {f"icon-{size}.png": subprocess.check_output(
        ["rsvg-convert", f"--width={size}", ROOT / "web/icon.svg"]) for size in (192, 512)}


def licences(build: Path) -> bytes:
    files = {
        "Plywise": ROOT / "LICENSE",
        **{file.name: file for file in sorted(build.glob("wasm/licences/*"))},
        "wasi-libc": Path("/usr/share/doc/wasi-libc/copyright"),
        "Apache 2.0, for wasi-libc": Path("/usr/share/common-licenses/Apache-2.0"),
    }
    return "\n\n".join(f"===== {name} =====\n\n{file.read_text()}"
                       for name, file in files.items()).encode()


def integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def site_files(page: Files) -> Files:
    index, worker = page.pop("index.html"), page.pop("service-worker.js")
    manifest = (ROOT / "site/manifest.json").read_bytes()
    hashes = [index, worker, manifest, *(integrity(data).encode() for data in page.values())]
    version = hashlib.sha256(b"".join(hashes)).hexdigest()[:10]
    folder = f"page/{version}/"
    files = {folder + path: data for path, data in page.items()} | icons() | {
        "index.html": index_page(index.decode(), folder), "manifest.json": manifest}
    kept = {path.replace("index.html", "./"): integrity(data) for path, data in files.items()}
    return files | {"service-worker.js": constants("const", VERSION=version, FILES=kept) + worker}


def main(build: Path, out: Path, *tables: Path) -> None:
    shutil.rmtree(out, ignore_errors=True)
    files = site_files(page_files(build, [publish_table(table, out) for table in tables]))
    for path, data in (files | {"licences.txt": licences(build)}).items():
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        (out / path).write_bytes(data)
    print(f"The site is in {out}. To try it: python3 -m http.server --directory {out}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
