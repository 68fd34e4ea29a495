import pytest

from pcheck.formats import regexes


@pytest.mark.parametrize(
    "pattern",
    [
        "[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}",
        "(?:a{40})(?:b{40})(?:c{40})|[0-9a-f]{40}",
        "(?:[0-9a-f]{20}){2}",
        r"\(a{200}\){200}|[(]a{200}[)]{200}|[{99999}]|a{40}",
    ],
)
def test_counts_side_by_side_do_not_multiply(pattern):
    assert regexes.is_found(pattern, "a" * 40)


@pytest.mark.parametrize(
    "pattern",
    [
        "a{10001}",
        "(?:a{200}){200}",
        "((b|a{200})c){200,}",
        "(a{200}[)]){200}",
        "(?x)(a{200}) {200}",
        "(" * 6 + "a" + "{9})" * 6,
    ],
)
def test_nested_counts_multiply_up_to_a_limit(pattern):
    with pytest.raises(regexes.RegexError, match="multiply to more than 10,000"):
        regexes.compiled(pattern)


def test_counts_side_by_side_add_up_to_a_limit():
    with pytest.raises(regexes.RegexError, match="add up to more than 100,000"):
        regexes.compiled("a{9999}" * 11)


def test_a_search_stops_at_a_limit_of_matches(monkeypatch):
    monkeypatch.setattr(regexes, "SECONDS", 600)

    with pytest.raises(regexes.RegexError, match="limit of 1,000,000 matches"):
        sum(1 for _ in regexes.find_each(".", "a" * 1_000_001))
