#!/bin/sh
# Shows a spec's findings, a proof and a trace, on a temporary copy of examples/library. It needs pcheck on PATH.
set -eu
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -R "$(dirname "$0")/library" "$copy/library"
cd "$copy/library"
export HOME="$copy" XDG_CONFIG_HOME="$copy/config" XDG_CACHE_HOME="$copy/cache"
git init -q
git add -A
git -c user.name=Tour -c user.email=tour@example.test commit -qm "Charge late fees"

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

show pcheck
show pcheck --project 2

printf '\nNow children are to pay half. The code comes first, and its test after.\n'
cat >>fees.py <<'END'


def childs_fee(days: int) -> int:
    return late_fee(days) // 2
END
cat >tests/test_children.py <<'END'
import unittest

import fees


class ChildsFee(unittest.TestCase):
    def test_a_child_pays_half(self) -> None:
        self.assertEqual(fees.childs_fee(5), 20)
END

show pcheck prove
show pcheck trace --project 1
