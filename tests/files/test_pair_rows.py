import json
from dataclasses import replace

import numpy as np
import pytest

from ahp_core import AHPError
from ahp_core.files import Options, Pointer, Region, read
from ahp_core.files.questions import (
    ChoiceQuestion,
    CodingQuestion,
    MirrorQuestion,
    SpellingQuestion,
    WordsQuestion,
)
from tests.files.samples import (
    GIVEN,
    ITEMS,
    PAIRS,
    RATIOS,
    as_csv,
    as_xlsx,
    assert_sample,
    labelled,
    only_matrix,
)

LIST = [[a, b, ratio] for (a, b), ratio in zip(PAIRS, RATIOS, strict=True)]
SCALE = [abs(step) + 1 for step in range(-8, 9)]
BOXES = [6, 9, 2, 12, 7, 0]


def ticked(mark=lambda box: "x", empty=lambda box: ""):
    return [
        [a, *(mark(box) if box == chosen else empty(box) for box in range(17)), b]
        for (a, b), chosen in zip(PAIRS, BOXES, strict=True)
    ]


LAYOUTS = {
    "no header": LIST,
    "header": [["A", "B", "value"], *LIST],
    "title and foreign header": [["Vergleiche"], [], ["Links", "Rechts", "Urteil"], *LIST],
    "row numbers and comments": [
        ["No.", "Item 1", "Item 2", "Score", "Why"],
        *([k, *row, f"Note {k}0"] for k, row in enumerate(LIST, 1)),
    ],
    "second before first": [["second", "first", "value"], *([b, a, ratio] for a, b, ratio in LIST)],
    "with its reciprocal": [["A", "B", "Nilai", "Kebalikan"], *([*row, 1 / row[2]] for row in LIST)],
    "value between": [[a, ratio, b] for a, b, ratio in LIST],
    "first item merged": [[a if k in (0, 3, 5) else "", b, ratio] for k, (a, b, ratio) in enumerate(LIST)],
    "a score for each side": [[a, r.numerator, r.denominator, b] for a, b, r in LIST],
    "scores after both items": [
        ["Item A", "Item B", "Score A", "Score B"],
        *([a, b, r.numerator, r.denominator] for a, b, r in LIST),
    ],
    "ticks under ratios": [
        ["A", "B", *(f"{n}:1" for n in range(9, 0, -1)), *(f"1:{n}" for n in range(2, 10))],
        *([row[0], row[-1], *row[1:-1]] for row in ticked()),
    ],
    "with a confidence": [["A", "B", "Urteil", "Confidence"], *([*row, 0.9] for row in LIST)],
    "both directions": [[*pair, ratio] for pair, ratio in GIVEN.items()],
    "pair in one column": [["Pair", "Value"], *([f"{a} vs {b}", ratio] for a, b, ratio in LIST)],
    "which and how much": [
        ["A", "B", "More important", "Scale"],
        *([a, b, "AB"[r < 1], max(r, 1 / r)] for a, b, r in LIST),
    ],
    "winner named": [["A", "B", "Winner", "By"], *([a, b, (a, b)[r < 1], max(r, 1 / r)] for a, b, r in LIST)],
    "a column a person": [["First", "Second", "Ann", "Bo"], *([*row, row[2]] for row in LIST)],
    "a row a person": [
        ["person", "a", "b", "value"],
        *([name, *row] for name in ("Ann", "Bo") for row in LIST),
    ],
    "people in teams": [
        ["person", "team", "a", "b", "value"],
        *([*who, *row] for who in (("Ann", "Sales"), ("Bo", "Works")) for row in LIST),
    ],
    "with the day": [["A", "B", "Urteil", "Datum"], *([*row, "2024-02-03"] for row in LIST)],
    "ticks under a scale": [["Which matters more?"], ["Left", *SCALE, "Right"], *ticked()],
    "ticks without a scale": ticked(lambda box: "✓"),
    "ticks as ones among zeros": [["", *SCALE, ""], *ticked(lambda box: 1, lambda box: 0)],
    "ticks as the box's number": [["", *SCALE, ""], *ticked(SCALE.__getitem__)],
    "ticks after both items": [["A", "B", *SCALE], *([row[0], row[-1], *row[1:-1]] for row in ticked())],
    "ticks over a printed scale": ticked(empty=SCALE.__getitem__),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert_sample(only_matrix(LAYOUTS[layout]))


def test_nine_boxes_step_by_two():
    rows = [
        [a, *("X" if box == chosen else "" for box in range(9)), b]
        for (a, b), chosen in zip(PAIRS, [0, 3, 4, 6, 8, None], strict=True)
    ]
    np.testing.assert_allclose(np.exp(only_matrix(rows).log_ratios), [9, 3, 1, 1 / 5, 1 / 9, np.nan])


def test_two_alternatives_ticked_under_each_criterion():
    rows = [
        row
        for name, marked in zip("XY", ticked(), strict=False)
        for row in ([name], ["Van", *marked[1:-1], "Bike"])
    ]
    assert {one.name: one.judged.matrix[0, 1] for one in read(as_csv(rows)).matrices} == pytest.approx(
        {"X": 3, "Y": 0.5}
    )


def test_a_scale_that_runs_against_its_items_is_asked_about():
    rows = [["", *(f"1/{k}" for k in range(9, 1, -1)), *range(1, 10), ""], *ticked()]
    with pytest.raises(CodingQuestion):
        only_matrix(rows)
    assert_sample(only_matrix(rows, coding="position"))
    assert only_matrix(rows, coding="ratio").matrix[0, 1] == pytest.approx(1 / 3)


def test_people_and_criteria():
    judgments = [["", "Cost", "Speed", 3], ["Cost", "Van", "Bike", "1/4"], ["Speed", "Van", "Bike", 9]]
    rows = [["Expert", "Criterion", "First", "Second", "Ratio"]]
    rows += [[name, *row] for name in ("Ann", "Bo") for row in judgments]
    reading = read(as_csv(rows))
    assert reading.rounds[0].names == ("Ann", "Bo")
    assert reading.outcome().scores == pytest.approx([0.375, 0.625])


def test_entries_that_disagree_are_named():
    with pytest.raises(MirrorQuestion, match="C1 and C7"):
        only_matrix([*LIST, ["Speed", "Cost", 3]])
    with pytest.raises(AHPError, match="two different answers, at C1 and C7"):
        only_matrix([*LIST, ["cost", "Speed", 5]])
    rows = ticked()
    rows[1][1] = "x"
    with pytest.raises(AHPError, match="Cost and Comfort have 2 ticks, at row 2"):
        only_matrix(rows)


def test_a_misspelt_item_is_asked_about():
    rows = [*LIST[:2], ["Cots", *LIST[2][1:]], *LIST[3:]]
    with pytest.raises(SpellingQuestion, match='--item "Cots=Cost"'):
        only_matrix(rows)
    assert_sample(only_matrix(rows, spellings={"cots": "Cost"}))
    assert only_matrix(rows, spellings={"Cots": "Cots"}).n == 5
    with pytest.raises(AHPError, match="two items"):
        only_matrix(rows, spellings={"Speed": "Cost"})


@pytest.mark.parametrize("name", ["Option {}", "Supplier{}"])
def test_numbered_items_that_never_meet_are_not_misspelt(name):
    chain = [[name.format(k), name.format(k + 1), 3] for k in range(1, 5)]
    assert only_matrix([["first", "second", "value"], *chain]).n == 5


def test_another_word_for_an_item_is_pointed_out():
    assert "“Price” is in only one pair" in read(as_csv([["Price", "Speed", 3], *LIST[1:]])).notes[0]


def two_people(header, row):
    return as_csv([header, *([who, a, b, *row(r)] for who in ("Ann", "Bo") for a, b, r in LIST)])


def test_a_column_of_sides_is_asked_about_however_many_people_answer():
    text = two_people(
        ["user", "c1", "c2", "arah", "nilai"], lambda r: ["kiri" if r > 1 else "kanan", max(r, 1 / r)]
    )
    with pytest.raises(WordsQuestion):
        read(text)
    assert_sample(only_matrix(text, answers={"kiri": 3, "kanan": 1 / 3}))


def test_of_several_columns_of_numbers_the_user_picks_the_answers():
    text = two_people(["person", "a", "b", "tries", "given"], lambda r: [2, r])
    with pytest.raises(ChoiceQuestion, match="Which holds the answers") as asked:
        read(text)
    assert_sample(only_matrix(text, **asked.value.replies[1].changes))


def test_a_column_of_working_is_no_person():
    rows = [["a", "b", "given", "log"], *([a, b, r, round(np.log(float(r)), 3)] for a, b, r in LIST)]
    reading = read(as_csv(rows))
    assert not reading.rounds
    assert_sample(reading.matrices[0].judged)
    assert "not used: log" in reading.notes[0]


def test_pairs_that_come_again_may_be_the_next_persons():
    text = as_csv([*LIST, *([a, b, 1 / r] for a, b, r in LIST)])
    with pytest.raises(ChoiceQuestion, match="two different answers") as asked:
        read(text)
    (matrix,) = read(text, Options(**asked.value.replies[0].changes)).loose
    assert np.exp(matrix.behind[1].log_ratios[:, 0]) == pytest.approx([3, 1 / 3])


@pytest.mark.parametrize(
    ("header", "items"),
    [([], ("2024", "2025", "2026", "2030")), ([["i", "j", "value"]], ("1", "2", "3", "4"))],
)
def test_items_that_are_numbers(header, items):
    named = dict(zip(ITEMS, items, strict=True))
    assert_sample(only_matrix([*header, *([named[a], named[b], ratio] for a, b, ratio in LIST)]), items)


@pytest.mark.parametrize(
    ("heading", "marks"), [("Preferred", "12"), ("", "><"), ("Lebih penting", ("Kiri", "Kanan"))]
)
def test_marks_for_the_winner_are_asked_about_and_never_ignored(heading, marks):
    rows = [["A", "B", heading, "Intensity"], *([a, b, marks[r < 1], max(r, 1 / r)] for a, b, r in LIST)]
    with pytest.raises(WordsQuestion, match="at C2") as raised:
        only_matrix(rows)
    first, second = (wording.phrase for wording in raised.value.wordings)
    assert_sample(only_matrix(rows, answers={first: 3, second: 1 / 3}))


@pytest.mark.parametrize("heading", ["Average", "Ortalama"])
def test_a_column_of_means_is_no_person(heading):
    rows = [["A", "B", "Ann", "Bo", heading], *([*row, 1, float(row[2] + 1) / 2] for row in LIST)]
    assert read(as_csv(rows)).rounds[0].names == ("Ann", "Bo")


def test_a_list_does_not_hide_the_matrices_beside_it():
    rows = [*labelled(), [], ["Cost", "Van", "Bike"], ["Van", 1, 4], ["Bike", "1/4", 1], []]
    reading = read(as_csv([*rows, ["First", "Second", "Value"], *LIST]))
    assert [matrix.judged.items for matrix in reading.matrices] == [ITEMS, ("Van", "Bike")]


def test_pairs_that_do_not_connect_get_no_ranking():
    with pytest.raises(AHPError, match="do not yet connect"):
        read("first,second,value\na,b,3\nc,d,1/2", Options()).outcome()


def test_a_column_of_numbers_may_tell_sets_apart():
    rows = [["project_id", "first", "second", "value"], *([71, *row] for row in LIST)]
    first, second = read(as_csv([*rows, *([72, a, b, 2] for a, b in PAIRS)])).matrices
    assert (first.name, second.name) == ("71", "72")
    assert_sample(first.judged)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"goal": "Van", "pairs": [{"a": a, "b": b, "value": str(r)} for a, b, r in LIST]}),
        json.dumps({"judgments": [[a, b, float(r)] for a, b, r in LIST]}),
        json.dumps({"all": [{"pair": [a, b], "value": float(r)} for a, b, r in LIST]}),
        json.dumps({"survey": {"answers": {f"{a}_vs_{b}": float(r) for a, b, r in LIST}}}),
        "# As agreed, in May\npairs:\n" + "".join(f"  {a} vs {b}: {r}  # sure\n" for a, b, r in LIST),
    ],
)
def test_pairs_in_json_or_as_lines_of_text(text):
    assert_sample(only_matrix(text))


@pytest.mark.parametrize(
    ("rows", "ratios"),
    [
        ("A,3,,,B\nA,,1,,C\nB,,,5,C", [3, 1, 1 / 5]),
        ("A,3,,,B\nA,,x,,C\nB,,,5,C", [3, 1, 1 / 5]),
        ("A,,,3,B\nA,,,2,C\nB,,,5,C", [1 / 3, 1 / 2, 1 / 5]),
    ],
)
def test_a_strength_may_stand_on_the_winners_side_of_equal(rows, ratios):
    judged = only_matrix(f"Item,This one,Equal,That one,Other\n{rows}")
    assert np.exp(judged.log_ratios) == pytest.approx(ratios)


def test_three_people_between_the_items_are_not_left_equal_and_right():
    with pytest.raises(AHPError):
        read("Item,Ann,Bo,Cy,Other\nA,3,1,1,B\nA,1,1,2,C\nB,1,1,5,C")


@pytest.mark.parametrize("names", [("C.I.", "R.I.", "C.R."), ("I.C", "I.R", "R.C")])
def test_the_figures_of_a_consistency_check_are_no_pairs(names):
    figures = zip(names, (0.04, 0.9, 0.044), strict=True)
    assert_sample(only_matrix([*labelled(), [], *figures]))


def test_the_grades_of_a_scale_may_be_compared():
    judged = only_matrix("Extreme,Strong,3\nExtreme,Moderate,5\nStrong,Moderate,2")
    assert judged.items == ("Extreme", "Strong", "Moderate")


def answer_log(*again):
    def row(minute, person, a, b, answer):
        return [person, a, b, f"{a} is {answer} than {b}", answer, f"3/14/2022 16:{minute:02}"]

    said = ["more important", "less important", "equally important"] * 2
    given = [(person, *pair, one) for person in ("Ann", "Bo") for pair, one in zip(PAIRS, said, strict=True)]
    rows = [row(minute, *one) for minute, one in enumerate([*given, *again])]
    return as_csv([["Utente", "Categoria1", "Categoria2", "Domanda", "Risposta", "Ora"], *rows])


WORTH = {"more important": 3, "less important": 1 / 3}


@pytest.mark.parametrize(
    "again", [("Bo", "Cost", "Speed", "less important"), ("Bo", "Speed", "Cost", "more important")]
)
def test_the_later_of_two_answers_can_count(again):
    text = answer_log(again, ("Bo", "Cost", "Looks", "more important"), ("Ann", "Cost", "Speed", ""))
    with pytest.raises(ChoiceQuestion, match="two different answers") as asked:
        read(text)
    reply, other = asked.value.replies
    (logs,) = read(text, Options(answers=WORTH, **other.changes)).rounds[0].log_ratios.values()
    np.testing.assert_allclose(np.exp(logs), [[3, 1 / 3, 1, 3, 1 / 3, 1]] * 2)
    reading = read(text, Options(answers=WORTH, **reply.changes))
    assert reading.notes[-1].endswith("skipped: row 8, row 10 and row 16.")
    (panel,) = reading.rounds
    assert panel.names == ("Ann", "Bo")
    (logs,) = panel.log_ratios.values()
    np.testing.assert_allclose(np.exp(logs), [[3, 1 / 3, 1, 3, 1 / 3, 1], [1 / 3, 1 / 3, 3, 3, 1 / 3, 1]])


def test_a_pointed_list_in_unknown_words_asks_for_its_column_and_then_their_worth():
    rows = [[a, b, word, "ok"] for (a, b), word in zip(PAIRS, ["up", "down"] * 3, strict=True)]
    options = Options(pointed=(Pointer(Region(cells="A1:D6"), "pairs"),))
    with pytest.raises(ChoiceQuestion, match="Which holds the answers") as asked:
        read(as_csv(rows), options)
    options = replace(options, **asked.value.replies[0].changes)
    with pytest.raises(WordsQuestion):
        read(as_csv(rows), options)
    (matrix,) = read(as_csv(rows), replace(options, answers={"up": 4, "down": 1 / 4})).matrices
    np.testing.assert_allclose(np.exp(matrix.judged.log_ratios), [4, 1 / 4] * 3)


def test_a_row_with_two_ticks_may_be_left_unanswered():
    rows = ticked()
    rows[1][1] = "x"
    logs = only_matrix(rows, skip_errors=True).log_ratios
    np.testing.assert_allclose(np.exp(logs), [3, np.nan, 7, 1 / 5, 2, 9])


@pytest.mark.parametrize("signs", [("+", "++", "-", "--", "="), (">", ">>", "<", "<<", "E")])
def test_signs_between_the_items_are_asked_about_for_all_sheets_at_once(signs):
    orders = {"Ann": [0, 0, 2, 2, 4, 0], "Bo": [1, 3, 0, 2, 0, 4]}
    sheets = {
        who: [[a, f" {signs[k]}", b] for (a, b), k in zip(PAIRS, order, strict=True)]
        for who, order in orders.items()
    }
    with pytest.raises(WordsQuestion) as asked:
        read(as_xlsx(**sheets))
    worth = dict(zip(signs, [3, 9, 1 / 3, 1 / 9, 1], strict=True))
    answers = {one.phrase: worth[one.example.replace("−", "-")] for one in asked.value.wordings}
    (panel,) = read(as_xlsx(**sheets), Options(answers=answers, people=True)).rounds
    (logs,) = panel.log_ratios.values()
    np.testing.assert_allclose(np.exp(logs), [[3, 3, 1 / 3, 1 / 3, 1, 3], [9, 1 / 9, 3, 1 / 3, 3, 1]])
