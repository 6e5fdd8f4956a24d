import math

import numpy as np
import pytest

from ahp_core import AHPError
from ahp_core.files import Options, read
from ahp_core.files.model import Pair
from ahp_core.files.questions import (
    ChoiceQuestion,
    CodingQuestion,
    ColumnsQuestion,
    MirrorQuestion,
    SpellingQuestion,
    WordsQuestion,
)
from tests.files.samples import GIVEN, ITEMS, PAIRS, RATIOS, as_csv, as_xlsx, assert_sample, only_matrix

SIGNED = [-3, 2, -7, 5, -2, -9]
VERSUS = [f"{a} vs {b}" for a, b in PAIRS]
TERMS = {2: "equally to moderately", 3: "moderately", 5: "strongly", 7: "very strongly", 9: "extremely"}
WINNERS = [
    (a, b, ratio) if ratio > 1 else (b, a, 1 / ratio) for (a, b), ratio in zip(PAIRS, RATIOS, strict=True)
]


def survey(headings, answers):
    return [
        ["Timestamp", "Name", "team_name", *headings, "Any comments?"],
        ["2024/05/02 10:01", "Ann", "Sales", *answers, "None, thanks"],
        ["2024/05/02 10:04", "Nobody", "Sales", *[""] * len(answers), ""],
        ["2024/05/03 11:30", "Bo", "Works", *answers, ""],
    ]


@pytest.mark.parametrize(
    "template",
    [
        "{a}_{b}",
        "{a} vs. {b}",
        "{a}_vs_{b}",
        "{a}.{b}",
        "{a} / {b}",
        "{a} compared to {b}",
        "{k}. {a} - {b}",
        "Q{k} Which matters more to you, {a} or {b}?",
        "grp/comp-{a}-to-{b}",
        "Compare and rate these [{a} vs {b}]",
        "Rate each pair - {a}:{b}",
        "How important is {a} relative to {b} when you buy a van?",
        "Quelle est l'importance de {a} par rapport à {b} ?",
        "{a}と{b}ではどちらが重要ですか",
    ],
)
@pytest.mark.parametrize(
    "items",
    [
        ITEMS,
        ("Option 1", "Option 2", "Option 3", "Option 4"),
        ("Cost to run", "Cost", "Wear and tear", "Size (m)"),
    ],
)
def test_headings(template, items):
    pairs = [(a, b) for k, a in enumerate(items) for b in items[k + 1 :]]
    headings = [template.format(a=a, b=b, k=k) for k, (a, b) in enumerate(pairs, 1)]
    assert_sample(only_matrix(survey(headings, RATIOS)), items)


def test_respondents_are_kept_one_by_one():
    rows = [*survey(VERSUS, RATIOS), ["", "Geomean", "", *[2] * 6]]
    rows[3][3:5] = ["1/3", "NA"]
    reading = read(as_csv([["Van survey"], [], *rows]))
    (panel,) = reading.rounds
    assert panel.names == ("Ann", "Bo")
    assert panel.attributes["team_name"] == ("Sales", "Works")
    np.testing.assert_allclose(np.exp(panel.log_ratios["n000"][:, :2]), [[3, 0.5], [1 / 3, np.nan]])
    np.testing.assert_allclose(reading.matrices[0].judged.matrix[0, 1:3], [1, 0.5])
    assert "Skipped 1 row without answers." in reading.notes


def test_columns_in_any_order_and_direction():
    pairs = [pair[::-1] if k % 2 else pair for k, pair in enumerate(PAIRS)][::-1]
    judged = only_matrix(survey([f"{a} or {b}" for a, b in pairs], [GIVEN[pair] for pair in pairs]))
    assert_sample(judged.reordered(map(judged.items.index, ITEMS)))


@pytest.mark.parametrize(
    ("coding", "answers"),
    [
        ("negative-left", SIGNED),
        ("negative-right", [-value for value in SIGNED]),
        ("position", [7, 10, 3, 13, 8, 1]),
        ("position-17", [7, 10, 3, 13, 8, 1]),
    ],
)
def test_a_coding_is_asked_for_and_never_guessed(coding, answers):
    rows = survey(VERSUS, answers)
    with pytest.raises(CodingQuestion, match="--coding") as raised:
        only_matrix(rows)
    assert len({choice.sentence for choice in raised.value.choices}) == len(raised.value.choices)
    assert_sample(only_matrix(rows, coding=coding))


def test_positions_of_nine_and_steps_from_zero():
    rows = survey(VERSUS, [1, 3, 5, 6, 9, 4])
    with pytest.raises(CodingQuestion, match="position: Cost is strongly preferred to Comfort"):
        only_matrix(rows)
    assert np.exp(only_matrix(rows, coding="position").log_ratios) == pytest.approx(
        [9, 5, 1, 1 / 3, 1 / 9, 3]
    )
    stepped = only_matrix(survey(VERSUS, [-8, -1, 0, 1, 2, 8]), coding="steps-left")
    assert np.exp(stepped.log_ratios) == pytest.approx([9, 2, 1, 1 / 2, 1 / 3, 1 / 9])


def test_a_code_for_no_answer_is_asked_about():
    rows = survey(VERSUS, SIGNED)
    rows[1][3] = -99
    with pytest.raises(WordsQuestion, match="-99"):
        only_matrix(rows, coding="negative-left")
    assert_sample(only_matrix(rows, coding="negative-left", answers={"-99": math.nan}))


@pytest.mark.parametrize(
    "wording",
    ["{winner} {n}", "{n} - {winner}", "{winner} is {term} more important than {loser}", "{side} {n}"],
)
def test_worded_answers(wording):
    answers = [
        wording.format(
            winner=winner, loser=loser, n=n, term=TERMS[n], side="Left" if winner == pair[0] else "Right"
        )
        for (winner, loser, n), pair in zip(WINNERS, PAIRS, strict=True)
    ]
    assert_sample(only_matrix(survey(VERSUS, answers)))


def test_words_off_the_scale_are_asked_about_once_each():
    rows = survey(VERSUS, [f"{n * 11}: gana {winner}" for winner, _, n in WINNERS])
    with pytest.raises(WordsQuestion) as raised:
        only_matrix(rows)
    assert len(raised.value.wordings) == 5
    assert_sample(only_matrix(rows, answers={one.phrase: one.suggestion for one in raised.value.wordings}))
    assert_sample(only_matrix(rows, answers={str(n * 11): n for n in TERMS}))


@pytest.mark.parametrize(
    "answer", ["Cost is strongly less important", "1 - Cost extremely", "Much more", "Not equal"]
)
def test_doubtful_words_are_not_guessed(answer):
    with pytest.raises(WordsQuestion):
        only_matrix(survey(VERSUS, [answer, *RATIOS[1:]]))


@pytest.mark.parametrize("second_heading", ["By how much?", "imp_{a}-to-{b}"])
@pytest.mark.parametrize("choices", [None, ("first", "second"), ("1", "2")])
def test_which_and_how_much(second_heading, choices):
    headings = [text.format(a=a, b=b) for a, b in PAIRS for text in ("comp_{a}-to-{b}", second_heading)]
    answers = [
        cell
        for (winner, _, n), pair in zip(WINNERS, PAIRS, strict=True)
        for cell in ((choices or pair)[winner != pair[0]], n)
    ]
    replies = {"choice 1": 3, "choice 2": 1 / 3} if choices == ("1", "2") else {}
    assert_sample(only_matrix(survey(headings, answers), answers=replies))


def test_every_how_much_may_come_before_every_which():
    headings = [f"{part} {a} vs {b}" for part in ("Degree", "Winner") for a, b in PAIRS]
    answers = [TERMS[n] for *_, n in WINNERS] + [winner for winner, *_ in WINNERS]
    assert_sample(only_matrix(survey(headings, answers)))


def test_a_reply_for_some_words_spares_answers_with_a_strength_of_their_own():
    answers = [f"{winner} {'' if n == 5 else TERMS[n]} superior" for winner, _, n in WINNERS]
    assert_sample(only_matrix(survey(VERSUS, answers), answers={"superior": 5}))


def qualtrics(questions):
    codes = ["StartDate", "Finished", *(f"Q1_{k}" for k in range(1, 7))]
    answers = ["2024-05-02 10:01:00", 1, *RATIOS]
    return [
        codes,
        ["Start Date", "Finished", *questions],
        [f'{{"ImportId":"{c}"}}' for c in codes],
        answers,
        answers,
    ]


def test_qualtrics_and_other_stacked_headers():
    assert_sample(only_matrix(qualtrics([f"Which matters more? - {a}:{b}" for a, b in PAIRS])))
    assert_sample(only_matrix([*zip(*PAIRS, strict=True), RATIOS, RATIOS]))


def test_a_survey_whose_answers_alone_name_the_items_is_no_list():
    rows = [[cell for k, pair in enumerate(PAIRS) for cell in (pair[(k + who) % 2], 3)] for who in range(3)]
    with pytest.raises(ColumnsQuestion):
        only_matrix([["Which matters more?", "By how much?"] * len(PAIRS), *rows])


@pytest.mark.parametrize(
    "rows",
    [survey([f"Q{k}" for k in range(1, 7)], RATIOS), qualtrics([f"Rate pair {k}" for k in range(1, 7)])],
)
def test_unrecognised_headings_are_mapped(rows):
    with pytest.raises(ColumnsQuestion) as raised:
        only_matrix(rows)
    letters = [heading.letter for heading in raised.value.headings if heading.holds_answers]
    assert_sample(
        only_matrix(rows, columns={at: Pair(*pair) for at, pair in zip(letters, PAIRS, strict=True)})
    )
    assert_sample(only_matrix(rows, items=ITEMS))
    with pytest.raises(AHPError, match="3 items make 3 pairs, but 6 columns"):
        only_matrix(rows, items=ITEMS[:3])


def test_a_table_without_headings_keeps_its_first_row():
    assert len(read(as_csv([RATIOS] * 9), Options(items=ITEMS)).rounds[0].names) == 9
    with pytest.raises(ColumnsQuestion):
        read(as_csv([RATIOS] * 9))


def test_answers_of_one_that_line_up_are_not_a_matrix():
    rng = np.random.default_rng(0)
    for _ in range(100):
        answers = rng.choice(["1", "1", "3", "1/3"], (rng.integers(5, 12), 3))
        with pytest.raises(ColumnsQuestion):
            read(as_csv([["Q1", "Q2", "Q3"], *answers]))


@pytest.mark.parametrize(
    "template",
    ["{a} vs {b} wrt {c}", "{a} vs {b} ({c})", "For {c}, which is better: {a} or {b}?", "{c} [{a} - {b}]"],
)
def test_a_whole_hierarchy(template):
    options = [("Van", "Bike"), ("Van", "Car"), ("Bike", "Car")]
    headings = [template.format(a=a, b=b, c=c) for c in ITEMS for a, b in options]
    outcome = read(
        as_xlsx(Sheet1=survey([*VERSUS, *headings], [*map(float, RATIOS), *[2, 4, 2] * 4]))
    ).outcome()
    assert outcome.names == ("Van", "Bike", "Car")
    assert outcome.scores == pytest.approx([4 / 7, 2 / 7, 1 / 7])


def test_headings_repeated_for_each_criterion_stay_apart():
    reading = read(as_csv(survey(VERSUS * 2, [*RATIOS, *[1] * 6])))
    assert reading.decision is None
    assert_sample(reading.matrices[0].judged)
    assert not reading.matrices[1].judged.log_ratios.any()


def test_wording_around_the_items_may_vary_in_case():
    headings = [f"{'Comp' if k else 'comp'}-{a}-to-{b}" for k, (a, b) in enumerate(PAIRS)]
    assert_sample(only_matrix(survey(headings, RATIOS)))


def test_pairs_asked_in_both_directions_are_one_matrix():
    rows = survey([f"{a}_{b}" for a, b in GIVEN], list(GIVEN.values()))
    rows[1][3:9], rows[3][9] = [""] * 6, ""
    assert_sample(only_matrix(rows))
    rows[3][9] = 5
    with pytest.raises(MirrorQuestion, match="D4 and J4"):
        only_matrix(rows)
    assert_sample(only_matrix(rows, mirror="upper"))


def test_a_misspelt_heading_is_asked_about():
    rows = survey([*VERSUS[:5], "Confort vs Looks"], RATIOS)
    with pytest.raises(SpellingQuestion):
        only_matrix(rows)
    assert_sample(only_matrix(rows, spellings={"Confort": "Comfort"}))


@pytest.mark.parametrize(
    "closing",
    [
        [["Ortalama", 5, 5, 0.625]],
        [["", 10, 10, 1.25]],
        [["Mean", 5, 5, 0.625], ["SD", 4, 0, 0.375], ["Max", 9, 5, 1]],
    ],
)
def test_closing_rows_are_no_respondents(closing):
    rows = [["Name", "A_B", "A_C", "B_C"], ["Ann", 9, 5, "1/4"], ["Max", 1, 5, 1], *closing]
    assert read(as_csv(rows)).rounds[0].names == ("Ann", "Max")


WORDED = [f"{winner} is {ratio} times better" for winner, _, ratio in WINNERS]


@pytest.mark.parametrize(
    ("descriptions", "answers"),
    [
        ([["ratio"] * 6], RATIOS),
        ([[f"Compare {a} with {b}" for a, b in PAIRS], ["(1-9)"] * 6], RATIOS),
        ([[f"9 if {a} is far better" for a, _ in PAIRS]], RATIOS),
        ([range(1, 7)], RATIOS),
        ([["Response"] * 6], WORDED),
        ([[f"Is {a} better than {b}? (1 = equal)" for a, b in PAIRS]], WORDED),
    ],
)
def test_rows_that_describe_the_columns_are_no_respondents(descriptions, answers):
    rows = [["Name", *VERSUS], *(["", *row] for row in descriptions), ["Ann", *answers], ["Bo", *answers]]
    reading = read(as_csv(rows))
    assert reading.rounds[0].names == ("Ann", "Bo")
    assert_sample(reading.matrices[0].judged)
    assert any("descriptions of the columns, not answers: row 2" in note for note in reading.notes)


@pytest.mark.parametrize("first", [WORDED, ["equal"] * 6, range(1, 7)])
def test_an_unusual_first_respondent_is_no_description(first):
    rows = [["Name", *VERSUS], ["Ann", *first], ["Bo", *RATIOS]]
    assert read(as_csv(rows)).rounds[0].names == ("Ann", "Bo")


def test_a_description_row_under_headings_that_need_mapping():
    rows = [[f"Q{k}" for k in range(6)], ["ratio"] * 6, RATIOS, RATIOS]
    assert_sample(only_matrix(rows, items=ITEMS))


@pytest.mark.parametrize("marking", [("{} [Score]", "{} [Feedback]"), ("Points - {}", "Feedback - {}")])
def test_a_form_in_quiz_mode(marking):
    headings = [text.format(heading) for heading in VERSUS for text in ("{}", *marking)]
    assert_sample(only_matrix(survey(headings, [cell for ratio in RATIOS for cell in (ratio, "-- / 0", "")])))


@pytest.mark.parametrize(
    "template", ["Compared with {b}, how important is [{a}]", "How much less important is {b} than {a}?"]
)
def test_a_heading_that_asks_for_the_second_item_over_the_first(template):
    headings = [template.format(a=a, b=b) for a, b in PAIRS]
    assert_sample(only_matrix(survey(headings, RATIOS)))


def test_limesurvey_codes_before_the_headings():
    headings = [f"G1Q1[SQ00{k}]. Which matters? [{a}|{b}]" for k, (a, b) in enumerate(PAIRS)]
    assert_sample(only_matrix(survey(headings, RATIOS)))


def test_an_example_row_is_no_respondent():
    assert_sample(only_matrix([["Name", *VERSUS], ["Example", *[3] * 6], ["Ann", *RATIOS]]))


def test_qualtrics_previews_are_no_respondents():
    *header, answers, _ = qualtrics(VERSUS)
    channels = ["DistributionChannel", "Distribution Channel", "", "preview", "anonymous"]
    rows = [*header, [*answers[:2], *[9] * 6], answers]
    assert_sample(only_matrix([[*row, channel] for row, channel in zip(rows, channels, strict=True)]))


@pytest.mark.parametrize("named", [True, False])
def test_sheets_with_other_respondents_are_one_survey(named):
    def sheet(*rows):
        return [row[not named :] for row in (["Name", "A vs B", "A vs C", "B vs C"], *rows)]

    north, south = sheet(["Ann", 2, 4, 0.5], ["Bo", 3, 9, 0.2]), sheet(["Cy", 0.25, 5, 7])
    reading = read(as_xlsx(North=north, South=south))
    (panel,) = reading.rounds
    assert panel.names[2] == ("Cy" if named else "Respondent 3")
    assert panel.attributes == {"Source": ("North", "North", "South")}
    np.testing.assert_allclose(np.exp(*panel.log_ratios.values()), [[2, 4, 0.5], [3, 9, 0.2], [0.25, 5, 7]])
    with pytest.raises(ChoiceQuestion, match=r"“Raw”.* and .*“Cleaned”"):
        read(as_xlsx(Raw=north, Cleaned=north[:2]))


def test_equally_many_unnamed_respondents_are_other_people_only_on_request():
    heading = ["A vs B", "A vs C", "B vs C"]
    book = as_xlsx(North=[heading, [2, 4, 0.5]], South=[heading, [0.25, 5, 7]])
    assert read(book).decision is None
    assert read(book, Options(people=True)).rounds[0].attributes == {"Source": ("North", "South")}


@pytest.mark.parametrize("loser", ["", 0, 1])
@pytest.mark.parametrize("numbered", [False, True])
def test_each_item_of_a_pair_may_head_a_column(loser, numbered):
    answers = [cell for r in RATIOS for cell in ((r, loser) if r > 1 else (loser, 1 / r))]
    rows = [["Name", *(item for pair in PAIRS for item in pair)], ["Ann", *answers], ["Bo", *answers]]
    numbers = ["", *(cell for k in range(1, 7) for cell in (f"Question {k}", ""))]
    reading = read(as_csv([numbers] * numbered + rows))
    assert reading.rounds[0].names == ("Ann", "Bo")
    assert_sample(reading.matrices[0].judged)
    with pytest.raises(WordsQuestion, match="4 to 2"):
        read(as_csv([*rows, ["Cy", 4, 2, *answers[2:]]]))


def test_a_grids_question_may_stand_only_in_its_first_heading():
    headings = [f"{a}/{b}" for a, b in [*PAIRS, ("Fuel", "Fees"), ("Fuel", "Tax"), ("Fees", "Tax")]]
    headings[0], headings[6] = f"1. Which matters more—{headings[0]}", f"2. Within Cost—{headings[6]}"
    decision = read(as_csv(survey(headings, [*RATIOS, 2, 4, 2]))).decision
    assert [(node.name, len(node.children)) for node in decision.goal.children] == [
        ("Cost", 3),
        *((item, 0) for item in ITEMS[1:]),
    ]


@pytest.mark.parametrize("seed", range(20))
def test_worded_answers_that_line_up_by_chance_are_no_matrix_or_list(seed):
    scale = ["Equal", "Equal", "Slightly more", "Slightly less", "Much more", "Strongly less"]
    answers = np.random.default_rng(seed).choice(scale, (25, 6)).tolist()
    with pytest.raises(WordsQuestion) as asked:
        only_matrix([VERSUS, *answers])
    assert {one.items for one in asked.value.wordings} <= set(PAIRS)
    with pytest.raises(ColumnsQuestion):
        only_matrix([[f"Q{k}" for k in range(1, 7)], *answers])
