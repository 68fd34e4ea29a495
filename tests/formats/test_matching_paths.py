from itertools import product

from pcheck.formats.patterns import capture, matches


def joined(parts, most):
    return ["/".join(each) for length in range(1, most + 1) for each in product(parts, repeat=length)]


def test_matching_by_folder_agrees_with_matching_the_whole_path():
    patterns = joined(["**", "*", "docs", "*.md", "{project}", "{docs,src}"], 3)
    paths = joined(["docs", "SRC", "a.md", ".git"], 3)

    differing = [
        (pattern, path)
        for pattern, path in product(patterns, paths)
        if matches([pattern], path) != (capture(pattern, path) is not None)
    ]

    assert differing == []


def test_any_one_of_the_patterns_is_enough():
    patterns = ["**/*.md", "build/**"]
    assert [path for path in ("a/b.md", "build/a/b.py", "a/b.py") if matches(patterns, path)] == [
        "a/b.md",
        "build/a/b.py",
    ]
