import json
import signal
import subprocess
import sys

import numpy as np
import pytest

import fivescan
from fivescan import Outcome


def random_boards(shape, density=0.7):
    return np.random.default_rng(1).choice(3, shape, p=[1 - density, density / 2, density / 2]).astype(np.int8)


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro6"])
@pytest.mark.parametrize("shape", [(5000, 15, 15), (301, 7, 19), (40, 63, 63), (99, 1, 2)])
def test_outcomes_equal_the_commands(command, tmp_path, rule, shape):
    boards = random_boards(shape, 0.27 if shape[1] == 63 else 0.7)
    np.save(tmp_path / "b.npy", boards)
    rows = json.loads(command("judge", tmp_path / "b.npy", "--rule", rule, "--format", "json"))
    expected = [Outcome[row["outcome"].upper()] for row in rows]
    assert len(set(expected)) > 1
    assert fivescan.judge_boards(boards, rule).tolist() == expected


def test_strides_types_and_minus_one_change_nothing():
    boards = random_boards((500, 9, 12))
    expected = fivescan.judge_boards(boards, "standard")
    spread = np.repeat(boards, 2, axis=2)[:, :, ::2]
    forms = [spread, np.asfortranarray(boards), boards.transpose(0, 2, 1), boards[:, ::-1], boards.tolist()]
    forms += [np.where(boards == 2, -1, boards), *(boards.astype(kind) for kind in ["u1", ">i4", "u8"])]
    for form in forms:
        assert np.array_equal(fivescan.judge_boards(form, "standard", threads=3), expected)
    assert fivescan.judge_boards(boards[:0]).shape == (0,)


def test_forbidden_points_equal_the_commands(command, tmp_path):
    boards = random_boards((600, 11, 15), 0.45)
    np.save(tmp_path / "b.npy", boards)
    expected = np.zeros(boards.shape, bool)
    for row in json.loads(command("analyze", tmp_path / "b.npy", "--rule", "renju", "--format", "json")):
        for point in row["forbidden"]:
            expected[row["index"], 11 - int(point[1:]), ord(point[0]) - ord("a")] = True
    assert expected.any()
    assert np.array_equal(fivescan.forbidden_points(boards), expected)


def with_cell(value, kind):
    boards = np.zeros((5000, 3, 4), kind)
    boards[4500, 1, 2] = value
    return boards


@pytest.mark.parametrize("function", [fivescan.judge_boards, fivescan.forbidden_points])
@pytest.mark.parametrize(
    ("boards", "error", "cause"),
    [
        (np.zeros((2, 15, 15)), TypeError, "float64"),
        (np.zeros((2, 15, 15), bool), TypeError, "bool"),
        (np.zeros((15, 15), int), ValueError, r"board\[None\]"),
        (np.zeros((1, 64, 15), int), ValueError, "1 to 63"),
        (with_cell(3, "i1"), ValueError, r"\[4500, 1, 2\] is 3"),
        (with_cell(257, "i4"), ValueError, r"\[4500, 1, 2\] is 257"),
        (with_cell(255, "u1"), ValueError, "is 255"),
        (np.array([[[2, -1]]]), ValueError, "both 2 and -1"),
    ],
)
def test_bad_arrays_name_the_cause(function, boards, error, cause):
    with pytest.raises(error, match=cause):
        function(boards)


def test_an_unknown_rule_lists_the_known():
    with pytest.raises(ValueError, match="use one of freestyle"):
        fivescan.judge_boards(np.zeros((0, 5, 5), int), "gomuku")


@pytest.mark.parametrize(
    "endless",
    [
        "fivescan.judge_boards(np.broadcast_to(np.zeros((63, 63), 'i1'), (10**9, 63, 63)))",
        "fivescan.stats([sys.argv[1]] * 100_000)",
    ],
)
def test_ctrl_c_interrupts(games, endless):
    script = f"""
import os, signal, sys, threading, fivescan, numpy as np
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
{endless}"""
    done = subprocess.run(
        [sys.executable, "-c", script, games], check=False, capture_output=True, text=True, timeout=60
    )
    assert "KeyboardInterrupt" in done.stderr
    assert done.returncode == -signal.SIGINT
