import unittest

from fees import late_fee


class LateFee(unittest.TestCase):
    # Validates: A loan that is 3 days late costs nothing.
    def test_three_days_are_free(self) -> None:
        self.assertEqual(late_fee(3), 0)

    # Validates: A loan that is 5 days late costs 40 cents.
    def test_later_days_cost_twenty_cents(self) -> None:
        self.assertEqual(late_fee(5), 40)

    def test_the_fee_stops_at_ten_euros(self) -> None:
        self.assertEqual(late_fee(365), 1000)
