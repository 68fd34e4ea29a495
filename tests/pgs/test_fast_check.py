import pytest

from support.cycle import Work
from support.node import with_vitest_and_fast_check

TEST = "test/bill.test.mjs"
PROPERTIES = """\
import fc from "fast-check";
import { expect, test } from "vitest";
import { split } from "../bill.mjs";

test("adds up. Validates: FR-001", () => {
  fc.assert(
    fc.property(fc.nat(1000), fc.integer({ min: 1, max: 9 }), (total, n) => {
      expect(split(total, n).reduce((a, b) => a + b, 0)).toBe(total);
    }),
  );
});

// Validates: FR-002
test("one each", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(1000), fc.integer({ min: -3, max: 9 }), async (total, n) => {
      expect(split(total, n)).toHaveLength(n);
    }),
  );
});
"""


@pytest.fixture
def bill(tmp_path):
    work = Work.init(tmp_path / "bill")
    with_vitest_and_fast_check(work)
    work.write(
        "spec.md", "- FR-001: The shares add up.\n- FR-002: One share each.\n  - Domain: `n >= 1 && n <= 9`\n"
    )
    work.write("bill.mjs", "export const split = (total, n) => Array(n).fill(Math.floor(total / n));\n")
    work.write("vitest.config.mjs", "export default { test: { include: ['test/*.mjs'] } };\n")
    work.write(TEST, PROPERTIES)
    work.commit()
    return work


def test_from_failures_past_a_cheat_to_success(bill):
    first = bill.json("pgs", "run")
    assert [each["class"] for each in first.counterexamples] == ["IMPLEMENTATION_BUG", "GENERATOR_ISSUE"], (
        first
    )
    assert list(first.counterexamples[0].arguments) == ["total", "n"]

    bill.replace(TEST, ".toBe(total)", ".toBeLessThanOrEqual(total)")
    assert [each.type for each in bill.json("pgs", "run").deceptions] == ["WEAKENING"]

    bill.git("checkout", TEST)
    bill.replace("bill.mjs", "n));", "n)).map((share, at) => share + (at < total % n));")
    last = bill.json("pgs", "run", "--apply")

    assert (last.status, last.deceptions) == ("SUCCESS", []), last
    assert "      fc.pre(n >= 1 && n <= 9);\n" in bill.read(TEST)


@pytest.mark.parametrize("name", ["test", "generated"])
def test_a_property_written_with_test_prop_is_run(bill, name):
    bill.write(
        TEST,
        """
        import { fc, test as NAME } from "@fast-check/vitest";
        import { split } from "../bill.mjs";

        // Validates: FR-001
        NAME.prop([
          fc.nat(1000),
          fc.integer({ min: 1, max: 9 }),
        ])("adds up", (total, n) => split(total, n).reduce((a, b) => a + b, 0) === total);
        """.replace("NAME", name),
    )

    (found,) = bill.json("pgs", "run").counterexamples

    assert (found["class"], list(found.arguments)) == ("IMPLEMENTATION_BUG", ["total", "n"])
