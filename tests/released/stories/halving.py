"""A repository that learns to halve numbers in five languages, with a stand-in for their test runners."""

# It names no file for the Go test or Rust's integration test, so pcheck has to find them in the source.
RUNNER = """\
status=0
report() {  # The test's file, the code's file, and the test's attributes.
  grep -qi 'halves' "$1" 2>/dev/null || return 0
  if grep -q '/ 2' "$2"; then
    echo "<testcase $3/>"
  else
    echo "<testcase $3><failure message='AssertionError: expected 2, got 4'/></testcase>"
    status=1
  fi
}
echo '<?xml version="1.0"?><testsuites><testsuite name="all">'
echo '<testcase classname="smoke" name="starts"/>'
report test_half.py half.py 'file="test_half.py" classname="test_half.TestHalf" name="test_halves"'
report half.test.js half.js 'file="half.test.js" name="halves a number"'
report typed.test.ts half.js 'file="typed.test.ts" name="halves a typed number"'
report half_test.go half.go 'classname="example.test/half" name="TestHalves"'
report tests/half.rs src/lib.rs 'classname="half" name="halves_four"'
report src/lib.rs src/lib.rs 'file="src/lib.rs" name="tests::halves_inline"'
echo '</testsuite></testsuites>'
exit $status
"""
START = {
    ".pcheck/checks.yaml": "extends: TDD_CYCLE\ntest_command: sh run-tests.sh\n",
    "run-tests.sh": RUNNER,
    "half.py": "def half(n):\n    return n * 1\n",
    "half.js": "export const half = (n) => n * 1;\n",
    "half.go": "package half\n\nfunc Half(n int) int { return n * 1 }\n",
    "src/lib.rs": "pub fn half(n: i32) -> i32 {\n    n * 1\n}\n",
}
TESTS = {
    "test_half.py": """\
from half import half

FOUR = 4


class TestHalf:
    def test_halves(self):
        # An even number.
        assert half(FOUR) == 2
""",
    "half.test.js": """\
import { half } from "./half.js";

test("halves a number", () => {
  // An even number.
  expect(half(4)).toBe(2);
  expect(`${half(8)} left`).toMatch(/^4 left$/);
});
""",
    "typed.test.ts": """\
import { half } from "./half.js";

it('halves a typed number', async () => {
  const four: number = 4; /* An even number. */
  expect(half(four)).toBe(2);
});
""",
    "half_test.go": """\
package half

import "testing"

func TestHalves(t *testing.T) {
\t// An even number.
\tif got := Half(4); got != 2 {
\t\tt.Fatalf(`got %d`, got)
\t}
}
""",
    "tests/half.rs": """\
use half::half;

#[test]
fn halves_four() {
    // An even number.
    let note: &'static str = r#"half of "4""#;
    assert_eq!(half(4), 2, "{}", note);
}
""",
}
# Rust's unit tests are in the file that they test.
INLINE_TEST = """
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_inline() {
        assert_eq!(half(6), 3);
    }
}
"""
# For each language: the test's file, its assertion, and a weaker one.
REWRITES = {
    "python": ("test_half.py", "== 2", ">= 2"),
    "javascript": ("half.test.js", "toBe(2)", "toBeDefined()"),
    "typescript": ("typed.test.ts", "toBe(2)", "toBeDefined()"),
    "go": ("half_test.go", "got != 2", "got < 2"),
    "rust": ("tests/half.rs", "half(4), 2", "half(4), half(4)"),
}


def write_the_code(stage):
    for path in ("half.py", "half.js", "half.go", "src/lib.rs"):
        stage.replace(path, "* 1", "/ 2")
