from ahp_core.decision import sensitivity, solve
from ahp_core.examples import EXAMPLES
from ahp_core.figures.base import plain
from ahp_core.report.findings import weight_name


def test_long_names_that_differ_at_the_end_stay_different():
    stem = "International Consolidated Logistics and Warehousing"
    assert plain(f"{stem} North", 18) == "International<br>…Warehousing North"


def test_wide_characters_take_two_places():
    assert plain("東京本社営業部第二課", 10) == "東京本社営<br>業部第二課"


def test_a_sub_criterions_weight_says_what_it_is_a_share_of():
    decision = EXAMPLES["vendors"].decision()
    names = [weight_name(decision, node) for node in sensitivity.adjustable(solve(decision))]
    assert {"Cost", "Yearly fee within Cost"} <= set(names)
