import os
import subprocess
import sys

import pytest

from pcheck.testing.bytecode import fresh_bytecode

LOADS = """
import sys
sys.addaudithook(lambda event, given: event == "compile" and str(given[1]).endswith("rate.py") and print("compiled"))
import rate
print(rate.RATE)
"""


def written_and_loaded(root, rate, second):
    root.mkdir(parents=True, exist_ok=True)
    (root / "rate.py").write_text(f"RATE = {rate}\n")
    os.utime(root / "rate.py", (second, second))
    variables = {**os.environ, **fresh_bytecode(root), "PYTHONDONTWRITEBYTECODE": ""}
    done = subprocess.run(
        [sys.executable, "-c", LOADS], cwd=root, env=variables, capture_output=True, text=True
    )
    return done.stdout.split()


@pytest.mark.parametrize("folder", ["shop", "pcheck-checkout-1/shop"])
def test_an_edit_within_one_second_is_run_as_it_is_now(tmp_path, folder):
    assert written_and_loaded(tmp_path / folder, 1, 1000) == ["compiled", "1"]
    assert written_and_loaded(tmp_path / folder, 2, 1000) == ["compiled", "2"]


def test_a_scratch_checkout_does_not_compile_the_same_content_again(tmp_path):
    root = tmp_path / "pcheck-checkout-1/shop"

    assert written_and_loaded(root, 1, 1000) == ["compiled", "1"]
    assert written_and_loaded(root, 1, 2000) == ["1"]
    assert written_and_loaded(root, 1, 3000) == ["1"]
