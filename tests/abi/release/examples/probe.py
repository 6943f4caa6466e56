#!/usr/bin/env python3
"""Probing from Python, through ctypes: prints what probe.c prints.

    python3 probe.py hexapawn:4x4 start

If the library is not in a folder of the system's, name its folder in LD_LIBRARY_PATH.
"""
import os
import sys
from contextlib import ExitStack
from ctypes import (CDLL, Structure, byref, c_bool, c_char, c_char_p, c_int, c_uint32, c_uint64,
                    c_void_p, create_string_buffer)
from typing import Any, Iterator

MESSAGE_MAX, STATE_MAX, MOVES_MAX, TEXT_MAX = 1024, 512, 512, 1024
RESULTS = ("undecided", "win", "loss", "draw")


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * MESSAGE_MAX)]


class Value(Structure):
    _fields_ = [("result", c_int), ("plies", c_uint32)]

    def __str__(self) -> str:
        result = RESULTS[int(self.result)]
        return f"{result} in {self.plies}" if result in ("win", "loss") else result


class MoveValue(Structure):
    _fields_ = [("move", c_uint32), ("value", Value)]


class Analysis(Structure):
    _fields_ = [("value", Value), ("count", c_int), ("moves", MoveValue * MOVES_MAX)]


class PlywiseError(Exception):
    """A failure of the library, with its message."""


def load_library() -> CDLL:
    library = CDLL("libplywise.so.0")
    signatures: dict[str, tuple[Any, list[Any]]] = {
        "pw_game_open": (c_void_p, [c_char_p, c_void_p]),
        "pw_game_close": (None, [c_void_p]),
        "pw_parse_position": (c_bool, [c_void_p, c_char_p, c_void_p, c_void_p]),
        "pw_format_position": (None, [c_void_p, c_void_p, c_char_p]),
        "pw_format_move": (None, [c_void_p, c_void_p, c_uint32, c_char_p]),
        "pw_table_obtain": (c_void_p, [c_void_p, c_void_p, c_void_p]),
        "pw_table_analyse": (c_bool, [c_void_p, c_void_p, c_void_p, c_void_p]),
        "pw_table_close": (None, [c_void_p]),
    }
    for name, (result, arguments) in signatures.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def checked(function: Any, *arguments: object) -> Any:
    """Calls a function that takes a pw_error last, and raises what it reports."""
    error = Error()
    result = function(*arguments, byref(error))
    if not result:
        raise PlywiseError(error.message.decode())
    return result


def probe(library: CDLL, name: str, position: str) -> Iterator[tuple[str, Value]]:
    """The position with its value, and then each move with its own, best first."""
    with ExitStack() as cleanup:
        game = checked(library.pw_game_open, os.fsencode(name))
        cleanup.callback(library.pw_game_close, game)
        state = (c_uint64 * (STATE_MAX // 8))()
        checked(library.pw_parse_position, game, os.fsencode(position), state)
        table = checked(library.pw_table_obtain, game, None)
        cleanup.callback(library.pw_table_close, table)
        analysis = Analysis()
        checked(library.pw_table_analyse, table, state, byref(analysis))

        text = create_string_buffer(TEXT_MAX)
        library.pw_format_position(game, state, text)
        yield text.value.decode(), analysis.value
        for move in analysis.moves[:analysis.count]:
            library.pw_format_move(game, state, move.move, text)
            yield text.value.decode(), move.value


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit("usage: probe.py GAME POSITION")
    try:
        for label, value in probe(load_library(), sys.argv[1], sys.argv[2]):
            print(f"{label}: {value}")
    except (PlywiseError, OSError) as error:
        sys.exit(f"probe: {error}")


if __name__ == "__main__":
    main()
