from support.bill import play


def domain(name, length):
    condition = f"{name} >= 0" + f" and {name} >= 0" * 15
    return f"  - Domain: `{(condition + f' and {name} < 1').ljust(length, '0')}`\n"


def test_each_domain_may_be_as_long_as_the_limit_however_many_are_joined(bill):
    bill.append("spec.md", domain("total", 300) + domain("n", 300))

    (found,) = play(bill).counterexamples

    assert found["class"] == "IMPLEMENTATION_BUG"
    assert "inside the Domain" in found.reason


def test_a_longer_domain_is_refused_with_its_place(bill):
    bill.append("spec.md", domain("n", 301))

    run = bill.pcheck("pgs", "run")

    assert "the Domain of FR-001 cannot be used: it is over 300 characters long" in run.out + run.err


def test_the_models_class_is_read_whatever_its_case(bill, model):
    model.replies({"advice": "Share out the remainder.", "class": "Implementation_Bug"})

    (found,) = play(bill).counterexamples

    assert (found.model_class, found.model_advice) == ("IMPLEMENTATION_BUG", "Share out the remainder.")
