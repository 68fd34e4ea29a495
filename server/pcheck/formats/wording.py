"""Small pieces of English that many messages share."""

from collections.abc import Iterable


def nearest(word: str, choices: Iterable[str], most: int = 3) -> list[str]:
    import difflib

    by_case = {choice.casefold(): choice for choice in choices}
    word = word.casefold()
    close = difflib.get_close_matches(word, by_case, most, 0.6)
    close += [choice for choice in by_case if sorted(choice) == sorted(word) and choice not in close]
    close += [choice for choice in by_case if len(word) > 1 and word in choice and choice not in close]
    return [by_case[choice] for choice in close[:most]]


def series(words: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    items = list(words)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def quoted(words: Iterable[str], joiner: str = "or", most: int = 20) -> str:
    return series((f'"{word}"' for word in words), joiner, most)


def suggestion(word: str, choices: Iterable[str], most: int = 3) -> str:
    """The end of a message about an unknown name: the near matches, else what there is to choose from."""
    known = list(choices)
    if close := nearest(word, known, most):
        return f"; did you mean {quoted(close)}?"
    return f"; expected {quoted(known)}" if known else ""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def excerpt(text: str, width: int = 70) -> str:
    words = " ".join(text[: width * 20].split())
    return words if len(words) <= width else words[: width - 1].rstrip() + "…"


def sentence(text: str) -> str:
    return text if text.rstrip('"').endswith((".", "?", "!")) else f"{text}."


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
