def split(total: int, n: int) -> list[int]:
    share, left = divmod(total, n)
    return [share + (left > 0)] + [share] * (n - 1)


def tip(total: int) -> int:
    return total // 10
