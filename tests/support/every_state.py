"""A made-up shop in Spec Kit's layout, with a requirement in each state. The README's picture shows it."""

RECEIPTS = "specs/002-receipts/spec.md"
FILES = {
    "pytest.ini": "",
    ".gitignore": "__pycache__/\n",
    ".specify/memory/constitution.md": "# Constitution\n",
    "specs/001-basket/spec.md": """
        # Feature Specification: Scanning a basket

        **Status**: Implemented

        ## Requirements

        - **FR-101**: The total MUST be the sum of the scanned prices.
        - **FR-102**: An empty basket MUST cost nothing.
        """,
    "specs/001-basket/tasks.md": "# Tasks\n\n- [x] T001 Add up the basket in till.py (FR-101, FR-102)\n",
    RECEIPTS: """
        # Feature Specification: Receipts and refunds

        ## Requirements

        - **FR-001**: A receipt MUST list every item with its price.
        - **FR-002**: Tax MUST be rounded to the nearest cent, with halves rounded up.
        - **FR-003**: A refund MUST be accepted within 14 days of the sale.
        - **FR-004**: A receipt MUST show only the last four digits of a card.
        - **FR-005**: The till MUST print a copy of any receipt from the same day.
        - **FR-006**: A customer MAY have the receipt sent by email.
        - **FR-007**: A gift receipt MUST leave out the prices.
        """,
    "specs/002-receipts/tasks.md": """
        # Tasks

        - [x] T001 Lay out the receipt (FR-001, FR-004)
        - [x] T002 Work out the tax (FR-002)
        - [x] T003 Refuse a late refund (FR-003)
        - [x] T004 Keep the day's receipts (FR-005)
        - [ ] T005 Send receipts by email (FR-006)
        """,
    "till.py": """
        def total(prices):
            return sum(prices)

        def receipt(items):
            return [f"{name} {price}" for name, price in items]

        def tax(cents):
            return round(cents / 10)

        def can_refund(days):
            return days <= 14
        """,
    "tests/test_basket.py": '''
        from till import total

        def test_prices_add_up():
            """Validates: FR-101"""
            assert total([120, 80]) == 200

        def test_an_empty_basket_is_free():
            """Validates: FR-102"""
            assert total([]) == 0
        ''',
    "tests/test_receipts.py": '''
        import pytest
        from till import can_refund, receipt, tax

        def test_each_item_has_a_line():
            """Validates: FR-001"""
            assert receipt([("Tea", 120)]) == ["Tea 120"]

        def test_tax_is_a_tenth():
            """Validates: FR-002"""
            assert tax(200) == 20

        def test_half_a_cent_rounds_up():
            """Validates: FR-002"""
            assert tax(25) == 3

        def test_a_refund_on_day_15_is_refused():
            """Validates: FR-003"""
            assert not can_refund(15)

        @pytest.mark.skip(reason="needs the card reader")
        def test_the_card_is_masked():
            """Validates: FR-004"""
            assert receipt([("Card", "4000123412349876")]) == ["Card 9876"]

        def test_a_copy_is_printed():
            """Validates: FR-005"""
            assert True
        ''',
    "conftest.py": "",
}


def open_shop(repo):
    """Commits the work, and then rewords FR-003, which makes it suspect."""
    for path, content in FILES.items():
        repo.write(path, content)
    repo.commit()
    repo.replace(RECEIPTS, "within 14 days", "within 30 days")
    repo.commit()
