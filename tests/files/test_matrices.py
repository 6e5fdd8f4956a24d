import datetime
from pathlib import Path

import numpy as np
import pytest

from ahp_core import AHPError, Comparisons
from ahp_core.comparisons import numbered_items
from ahp_core.files import Options, Pointer, Region, read
from ahp_core.files.pasted_matrix import read_block
from ahp_core.files.questions import CodingQuestion, DateQuestion, MirrorQuestion, WordsQuestion
from tests import cases
from tests.files.samples import ITEMS, as_csv, as_ods, as_xlsx, assert_sample, cells, labelled, only_matrix

FULL = np.array(cells(float))
SHARES = FULL / FULL.sum(axis=0)
WITH_WEIGHTS = [
    [*row, weight] for row, weight in zip(FULL.tolist(), SHARES.mean(axis=1).tolist(), strict=True)
]
WITH_TOTALS = [*WITH_WEIGHTS, [*FULL.sum(axis=0).tolist(), 1]]
MONTHS = ["", "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep"]


def upper(i, j):
    return i <= j


def dated(write):
    return labelled(cells(lambda ratio: write(ratio.denominator) if ratio < 1 else int(ratio), upper))


def spaced(rows):
    return [[part for cell in row for part in (cell, "")] for row in rows]


RAGGED = [row[k:] for k, row in enumerate(cells())]
LABELLED = {
    "repeated in decimals alongside": [
        [*row, *again] for row, again in zip(labelled(), [ITEMS, *FULL.round(2)], strict=True)
    ],
    "upper, ragged": labelled(RAGGED),
    "upper, ragged, header only": [ITEMS, *RAGGED],
    "upper, ragged, without its last row": labelled(RAGGED)[:-1],
    "upper without its last row": labelled(cells(keep=upper))[:-1],
    "upper without its last row or a diagonal": labelled(cells(keep=lambda i, j: i < j))[:-1],
    "upper with only a name in its last row": [*labelled(cells(keep=upper))[1:-1], [ITEMS[-1]]],
    "empty columns between": [["", "Our van"], *spaced(labelled())],
    "one empty column in a triangle": [[*row[:3], "", *row[3:]] for row in labelled(cells(keep=upper))],
    "both axes": labelled(),
    "header only": [ITEMS, *cells()],
    "rows only": labelled()[1:],
    "labels on the right": [[*row, item] for row, item in zip(cells(), ITEMS, strict=True)],
    "labels above and on the right, in another order": [
        [*row[1:], row[0]] for row in (labelled()[0], *labelled()[:0:-1])
    ],
    "labels below": [*cells(), ITEMS],
    "header without a corner": [ITEMS, *labelled()[1:]],
    "short column labels": [["", "C1", "C2", "C3", "C4"], *labelled()[1:]],
    "a row named twice": [["", *ITEMS], *labelled(items="abac")[1:]],
    "misspelt last column": [["", *ITEMS[:3], "Lokos"], *labelled()[1:]],
    "rows in another order and case": [labelled()[0], *([r[0].upper(), *r[1:]] for r in labelled()[:0:-1])],
    "upper": labelled(cells(keep=upper)),
    "upper without a diagonal": labelled(cells(keep=lambda i, j: i < j)),
    "upper without its empty row and column": [
        [row[0], *row[2:]] for row in labelled(cells(keep=lambda i, j: i < j))[:-1]
    ],
    "lower without its empty row and column": [
        row[:-1] for k, row in enumerate(labelled(cells(keep=lambda i, j: i > j))) if k != 1
    ],
    "lower with NA": labelled(cells(keep=lambda i, j: i >= j, blank="NA")),
    "upper with zeros": labelled(cells(keep=upper, blank="0")),
    "rounded": labelled(cells(lambda ratio: f"{float(ratio):.2f}")),
    "title and padding": [["Our van, 2024"], [], *(["", "", *row] for row in labelled()), [], ["Source: us"]],
    "empty rows between": [line for row in labelled() for line in (row, [])],
    "numbered rows": [[k or "No.", *row] for k, row in enumerate(labelled())],
    "weights and totals": labelled(WITH_TOTALS, [*ITEMS, "Total"]),
    "normalised copy": [*labelled(), [], *labelled(SHARES.tolist())],
    "repeated in decimals": [*labelled(), [], *labelled(FULL.round(3).tolist())],
    "3-Jan": dated(lambda k: f"{k}-Jan"),
    "1-Mar": dated(lambda k: f"01-{MONTHS[k]}"),
    "Jan-03": dated(lambda k: f"Jan-0{k}"),
    "03.янв": dated(lambda k: f"0{k}.янв"),
    "1/3/2024": dated(lambda k: f"1/{k}/2024"),
    "1月3日": dated(lambda k: f"1月{k}日"),
    "day numbers": dated(lambda k: 45291 + k),
}
BARE = {
    "upper, ragged": RAGGED,
    "upper without its last row": cells(keep=upper)[:-1],
    "empty columns between": spaced(cells()),
    "full": cells(),
    "lower, ragged": [row[: k + 1] for k, row in enumerate(cells())],
    "upper with zeros": cells(keep=upper, blank="0"),
    "weights and totals": WITH_TOTALS,
    "numbered from 0": labelled(items=range(4)),
    "numbered from 1": labelled(items=range(1, 5)),
    "numbered header": [range(1, 5), *cells()],
}


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("layout", LABELLED)
def test_labelled_layouts(layout, delimiter):
    assert_sample(only_matrix(as_csv(LABELLED[layout], delimiter)))


@pytest.mark.parametrize("layout", BARE)
def test_bare_layouts(layout):
    assert_sample(only_matrix(BARE[layout]), numbered_items(4))


@pytest.mark.parametrize("delimiter", [";", "\t", " ", "|"])
def test_decimal_commas(delimiter):
    rows = cells(lambda ratio: f"{float(ratio):.2f}".replace(".", ","))
    assert_sample(only_matrix(as_csv(rows, delimiter)), numbered_items(4))


@pytest.mark.parametrize(
    ("items", "encoding"),
    [
        (("Coût", "Qualité", "Sécurité", "Délai"), "cp1252"),
        (("Цена", "Скорость", "Комфорт", "Дизайн"), "cp1251"),
        (("価格", "デザイン", "安全性", "品質"), "cp932"),
        (("Coût", "B", "C", "D"), "utf-16"),
        (("2024", "2025", "2026", "2027"), "utf-8-sig"),
        (("A-B", "A-C", "B-C", "<b>x</b>"), "utf-8"),
    ],
)
def test_names_in_any_encoding(items, encoding):
    assert_sample(only_matrix(as_csv(labelled(items=items)).encode(encoding)), items)


def test_workbooks_of_each_kind():
    for to_date in (lambda k: datetime.date(2023, 1, k), lambda k: datetime.datetime(2023, k, 1)):
        assert_sample(only_matrix(as_xlsx(Notes=[["Read me"]], Sheet2=dated(to_date))))
    assert_sample(only_matrix(Path(__file__).with_name("matrix.xls").read_bytes()))
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in labelled()
    )
    assert_sample(only_matrix(as_ods(rows)))


def test_ahp_os_calculator_export():
    rows = [
        ["AHP priorities", "2024.01.01 10:00:00"],
        [4],
        ITEMS,
        *FULL.round(6),
        SHARES.mean(axis=1),
        [4.03, 0.01],
    ]
    assert_sample(only_matrix("sep=;\r\n" + as_csv(rows, ";").replace(".", ",")))


def test_random_matrices_with_many_ones_keep_their_size():
    rng = np.random.default_rng(4)
    for _ in range(150):
        n = int(rng.integers(2, 8))
        judged = Comparisons(numbered_items(n), np.log(rng.choice([1, 1, 1, 2, 0.5, 3], n * (n - 1) // 2)))
        matrix = judged.matrix.round(6)
        totals = [*matrix, matrix.sum(axis=0)] if n > 2 else matrix
        for rows in (matrix, np.triu(matrix), np.tril(matrix), totals):
            np.testing.assert_allclose(only_matrix(as_csv(rows)).log_ratios, judged.log_ratios, atol=1e-9)


def test_a_contradiction_is_named_and_either_cell_can_be_trusted():
    rows = labelled()
    rows[2][1] = 4
    data = as_xlsx(Van=rows)
    with pytest.raises(MirrorQuestion, match="--mirror") as raised:
        read(data)
    (pair,) = raised.value.pairs
    assert pair.place == "sheet “Van”, C2 and B3"
    assert_sample(only_matrix(data, mirror="upper"))
    assert only_matrix(data, mirrors={pair.place: "lower"}).matrix[0, 1] == pytest.approx(1 / 4)


def spoilt(rows, row, column, value):
    rows[row][column] = value
    return rows


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (spoilt(labelled(), 1, 2, "-3"), "C2 holds “-3”"),
        (spoilt(labelled(), 2, 1, "#DIV/0!"), "B3 holds “#DIV/0!”"),
        (spoilt(labelled(), 1, 4, "seven"), "E2 holds “seven”"),
        (spoilt(labelled(), 1, 2, "3-Feb"), "C2 holds “3-Feb”"),
        (spoilt(labelled(), 4, 4, "2"), "E5 .* itself"),
        (spoilt(cells(), 3, 3, "2"), "D4 .* itself"),
        (spoilt(cells(), 1, 1, "2"), "B2 .* itself"),
        (spoilt(cells(), 0, 0, "2"), "1 along its diagonal"),
        (spoilt(labelled(RAGGED), 2, 2, "-5"), "C3 holds “-5”"),
        (spoilt(spaced(labelled()), 1, 4, "-3"), "E2 holds “-3”"),
        ([[2, 3, 5, 7], *RAGGED[1:]], "No judgments"),
        ([["", "A", "B", "C"], ["A", 1, 3, 1], ["B", "", 1, 2]], "not square"),
        (labelled(cells(keep=upper))[:-2], "not square"),
        (labelled()[:-1], "not square"),
        (cells()[:-1], "not square"),
        ([row[:-1] for row in cells()], "not square"),
        (labelled(items=["A", "B", "a", "C"]), "used twice|do not match"),
        (np.ones((31, 31)), "up to 30 items"),
        ([["city", "people"], ["Oslo", 700_000], ["Bergen", 290_000]], "No judgments"),
    ],
)
def test_a_damaged_matrix_is_never_read_in_part(rows, cause):
    with pytest.raises(AHPError, match=cause):
        read(as_csv(rows))


def test_matrices_side_by_side_take_their_titles():
    rows = [
        ["Ann", *[""] * 5, "Bo"],
        *([*a, "", *b] for a, b in zip(labelled(), labelled(FULL.T.tolist()), strict=True)),
    ]
    reading = read(as_csv(rows))
    assert reading.decision is None
    assert [matrix.name for matrix in reading.matrices] == ["Ann", "Bo"]
    (panel,) = read(as_csv(rows), Options(people=True)).rounds
    assert panel.names == ("Ann", "Bo")
    np.testing.assert_allclose(panel.log_ratios["n000"].sum(axis=0), 0, atol=1e-12)


def test_a_pasted_block():
    assert_sample(read_block(as_csv(labelled(), "\t")))
    assert_sample(read_block(as_csv(cells(keep=upper), "\t")), numbered_items(4))
    with pytest.raises(AHPError, match=r"row 1, column 2 = 3 says .* but row 2, column 1 = 3 says"):
        read_block("1\t3\n3\t1")
    with pytest.raises(AHPError, match="The Import page reads signed"):
        read_block("1\t3\n-3\t1")
    with pytest.raises(AHPError, match="No matrix"):
        read_block("hello")


@pytest.mark.parametrize("date", ["3-Feb", "2024-02-03", "45325"])
def test_a_date_that_was_two_thirds_or_three_halves(date):
    rows = [[1, date, 5], ["", 1, 2], ["", "", 1]]
    with pytest.raises(DateQuestion, match=r"B1 (.|\n)*--dates month-first: 2/3"):
        only_matrix(rows)
    assert only_matrix(rows, dates="day-first").matrix[0, 1] == pytest.approx(3 / 2)
    for fifth, meant in (("5-Jan", 2 / 3), ("1-May", 3 / 2)):
        rows[2][0] = fifth
        assert only_matrix(rows).matrix[0, 1:] == pytest.approx([meant, 5])


def test_dates_that_were_three_to_one_and_one_to_five():
    rows = [[1, "1-Mar", "5-Jan"], ["", 1, 2], ["", "", 1]]
    with pytest.raises(DateQuestion):
        only_matrix(rows)
    assert only_matrix(rows, dates="month-first").matrix[0] == pytest.approx([1, 3, 1 / 5])


def test_years_as_labels_on_one_axis():
    years = ("2024", "2025", "2026", "2030")
    assert_sample(only_matrix([years, *cells()]), years)
    assert_sample(only_matrix(labelled(items=years)[1:]), years)


def test_a_markdown_table():
    rows = [[f"**{row[0]}**" if row[0] else "", *row[1:]] for row in labelled()]
    rows.insert(1, [":-:"] * 5)
    assert_sample(only_matrix("\n".join(f"| {' | '.join(row)} |" for row in rows)))


@pytest.mark.parametrize(
    ("whole", "between_rows", "between_cells"),
    [
        ("A = [{}];", "; ", " "),
        ("[{}]", "\n", "\t"),
        ("[[{}]]", "],\n [", ", "),
        ("np.array([[{}]])", "], [", ","),
        ("  [,1] [,2] [,3] [,4]\n[1,] {}", "\n[2,] ", "  "),
    ],
)
def test_a_matrix_in_brackets(whole, between_rows, between_cells):
    text = whole.format(between_rows.join(map(between_cells.join, cells())))
    assert_sample(only_matrix(text), numbered_items(4))


@pytest.mark.parametrize("legend", [[["C1", "Cost"], ["C2", "Speed"]], [["C1 = Cost"], ["C2 = Speed"]]])
def test_a_legend_links_titles_to_labels(legend):
    def under(name, ratio):
        return [[f"With respect to {name}"], ["", "Van", "Bike"], ["Van", 1, ratio], ["Bike", "", 1], []]

    top = [["", "C1", "C2", "Weight"], ["C1", 1, 3, 0.75], ["C2", "", 1, 0.25], []]
    data = as_xlsx(Key=legend, Sheet1=[*top, *under("speed", 9), *under("cost", 0.25)])
    assert read(data).outcome().scores == pytest.approx([0.375, 0.625])


@pytest.mark.parametrize(
    ("text", "judgments"),
    [
        ("A,1,,3\nB,,1,2\nC,,,1", "- 3 2"),
        ("A,B,C\n1,NA,3\nNA,1,2\n1/3,1/2,1", "- 3 2"),
        ("1,0,3\n0,1,2\n0,0,1", "- 3 2"),
        ("1,,,3\n,1,2,4\n,,1,5\n,,,1", "- - 3 2 4 5"),
        ("A,1,2,\nB,,1,\nC,,,1", "2 - -"),
        ("1,2,,\n,1,,\n,,1,3\n,,,1", "2 - - - - 3"),
    ],
)
def test_unanswered_pairs_never_cost_a_matrix_an_item(text, judgments):
    (matrix,) = read(text.encode()).matrices
    np.testing.assert_allclose(matrix.judged.log_ratios, cases.upper(judgments).log_ratios)


def test_results_beside_a_triangle_are_not_an_item():
    def beside(*column):
        return [[*row, cell] for row, cell in zip(labelled(cells(keep=upper)), column, strict=True)]

    assert_sample(only_matrix(beside("Rank", 2, 3, 1, 4)))
    with pytest.raises(AHPError, match="column from F2 has no row"):
        only_matrix(beside("Weight", 5, 2, 7, 1))


@pytest.mark.parametrize("rows", [cells(), cells(keep=upper)])
def test_an_empty_column_still_divides_matrices(rows):
    two = [[*row, "", *row] for row in rows]
    (panel,) = read(as_csv([*two, [], *two]), Options(people=True)).rounds
    assert panel.log_ratios["n000"].shape == (4, 6)


@pytest.mark.parametrize("spare", [1, 2, 6])
@pytest.mark.parametrize("label", ["", "0"])
@pytest.mark.parametrize("filler", ["", 1, "#DIV/0!"])
def test_a_templates_spare_rows_are_no_items(spare, label, filler):
    n = 4 + spare
    rows = [[cells()[i][j] if max(i, j) < 4 else 1 if i == j else filler for j in range(n)] for i in range(n)]
    assert_sample(only_matrix(labelled(rows, [*ITEMS, *[label] * spare])))


@pytest.mark.parametrize("keep", [upper, lambda i, j: True])
def test_a_signed_matrix_is_asked_about(keep):
    rows = cells(lambda ratio: int(ratio if ratio >= 1 else -1 / ratio), keep)
    with pytest.raises(CodingQuestion, match="--coding negative-right"):
        only_matrix(labelled(rows))
    assert_sample(only_matrix(labelled(rows), coding="negative-right"))
    assert_sample(only_matrix(rows, coding="negative-right"), numbered_items(4))


def test_a_worded_matrix_is_asked_about():
    rows = labelled([[1, "moderately more", "strongly less"], ["", 1, "equal"], ["", "", 1]], "XYZ")
    with pytest.raises(WordsQuestion, match='--answer "strongly less=1/5"'):
        only_matrix(rows)
    judged = only_matrix(rows, answers={"moderately more": 3, "strongly less": 1 / 5})
    assert np.exp(judged.log_ratios) == pytest.approx([3, 1 / 5, 1])


def test_a_worded_matrix_needs_few_of_the_scales_own_terms():
    rows = labelled([[1, "slightly more", "slightly less"], ["", 1, "equal"], ["", "", 1]], "XYZ")
    judged = only_matrix(rows, answers={"slightly more": 2, "slightly less": 1 / 2})
    assert np.exp(judged.log_ratios) == pytest.approx([2, 1 / 2, 1])


def test_a_matrix_in_any_notation_can_be_pointed_at():
    rows = labelled([["EI", "MI", "VS"], ["", "EI", "MI"], ["", "", "EI"]], "XYZ")
    for selected in ("A1:D4", "B2:D4"):
        pointed = (Pointer(Region("", selected), "matrix"),)
        judged = only_matrix(rows, pointed=pointed, answers={"MI": 3, "VS": 7})
        assert judged.items == tuple("XYZ")
        assert np.exp(judged.log_ratios) == pytest.approx([3, 7, 3])
