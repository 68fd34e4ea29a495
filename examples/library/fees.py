GRACE_DAYS = 3
DAILY_CENTS = 20
MOST_CENTS = 1000


def late_fee(days: int) -> int:
    """In cents."""
    return min(max(days - GRACE_DAYS, 0) * DAILY_CENTS, MOST_CENTS)
