"""JSON and YAML as people's own programs write them. Each shape holds the same judgments."""

import json
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
import yaml
from numpy.testing import assert_allclose

from ahp_core import AHPError
from ahp_core.files import Options, Pointer, Region, inspect, read
from ahp_core.files.questions import ChoiceQuestion, CodingQuestion
from tests.files.samples import GIVEN, ITEMS, PAIRS, assert_sample, cells, labelled, only_matrix

NAMES, SQUARE = list(ITEMS), cells(float)
ROWS = dict(zip(NAMES, SQUARE, strict=True))
LISTED = [(a, b, float(GIVEN[a, b])) for a, b in PAIRS]
INDEXED = [(NAMES.index(a), NAMES.index(b), value) for a, b, value in LISTED]
DECLARED = [{"id": f"c{k}", "label": name, "unit": "none"} for k, name in enumerate(NAMES)]
ONE_MATRIX = {
    "rows under names": ROWS,
    "rows as records": [{"item": a, **dict(zip(NAMES, row, strict=True))} for a, row in ROWS.items()],
    "named rows": {"rows": [{"name": a, "values": row} for a, row in ROWS.items()]},
    "a table": labelled(),
    "a triangle of objects": {a: {b: v for one, b, v in LISTED if one == a} for a in NAMES[:-1]},
    "a triangle of lists": {"items": NAMES, "m": [row[k + 1 :] for k, row in enumerate(SQUARE[:-1])]},
    "one line": {"size": 4, "kriteria": NAMES, "data": [value for row in SQUARE for value in row]},
    "the upper cells": {"criteria": NAMES, "comparisons": [value for *_, value in LISTED]},
    "names elsewhere": {"model": {"criteria": DECLARED}, "ahp": {"matrix": SQUARE, "weights": [0.25] * 4}},
    "codes": {"criteria": {f"C{k}": name for k, name in enumerate(NAMES)}, "pairwise": SQUARE},
    "criteria as keys": {"criteria": {name: {"unit": "none"} for name in NAMES}, "pairwise": SQUARE},
    "other lists first": {
        "criteria_descriptions": ["One", "Two", "Three", "Four"],
        "criteria_order": NAMES[::-1],
        "criteria": NAMES,
        "criteria_matrix": SQUARE,
    },
    "headers": {"authors": ["Ann", "Bo", "Cy", "Di"], "headers": NAMES, "matrix": SQUARE},
    "a data frame": {"columns": NAMES, "index": NAMES, "data": SQUARE},
    "keys of indices": {"criteria": NAMES, "given": {f"{i}-{j}": v for i, j, v in INDEXED}},
    "keys from one": {"criteria": NAMES, "given": {f"({i + 1}, {j + 1})": v for i, j, v in INDEXED}},
    "keys of ids": {"criteria": DECLARED, "given": {f"c{i}|c{j}": v for i, j, v in INDEXED}},
    "keys of names": {"given": {f"{a}__{b}": v for a, b, v in LISTED}},
    "records of indices": {"criteria": NAMES, "all": [{"i": i, "j": j, "v": v} for i, j, v in INDEXED]},
    "records with more": [{"left": a, "right": b, "value": v, "note": "sure"} for a, b, v in LISTED],
    "rows with a header": [["first", "second", "value", "note"], *([*one, "sure"] for one in LISTED)],
    "indices with more": {
        "criteria": NAMES,
        "all": [{"i": i, "j": j, "value": v, "note": "sure"} for i, j, v in INDEXED],
    },
    "other lists of texts": {"ranking": NAMES[::-1], "notes": list("wxyz"), "m": SQUARE, "order": NAMES},
    "the value first": [{"value": v, "a": a, "b": b} for a, b, v in LISTED],
    "winners": [
        {"a": a, "b": b, "winner": a if v > 1 else b, "intensity": max(v, 1 / v)} for a, b, v in LISTED
    ],
    "beside its working": {
        "criteria": NAMES,
        "matrix": SQUARE,
        "normalised": (SQUARE / np.sum(SQUARE, axis=0)).tolist(),
        "weights": dict.fromkeys(NAMES, 0.25),
        "scale": {"1": "equal", "3": "moderate", "5": "strong", "7": "very strong", "9": "extreme"},
        "ri": {"3": 0.58, "4": 0.9, "5": 1.12},
        "result": {"lambda_max": 4.1, "ci": 0.03, "cr": 0.04},
    },
}


def as_yaml(data):
    return yaml.safe_dump(data, sort_keys=False)


@pytest.mark.parametrize("write", [json.dumps, as_yaml])
@pytest.mark.parametrize("shape", ONE_MATRIX)
def test_one_matrix(shape, write):
    assert_sample(only_matrix(write(json.loads(json.dumps(ONE_MATRIX[shape])))))


@pytest.mark.parametrize(
    "text",
    [
        '{"m": [[1, 3, 5], [1/3, 1, 2], [1/5, 1/2, 1]]}',
        '{\n// As agreed\n"see": "a//b 1/2", "m": [[1, 3, 5], [0.33, 1, 2], [0.2, 0.5, 1],],\n}',
        '[["1", "3", "5"], ["1/3", "1", "2"], ["1/5", "1/2", "1"]]',
        '{"m": ["1 3 5", "1/3 1 2", "1/5 1/2 1"]}',
        '{"m": "1 3 5; 1/3 1 2; 1/5 1/2 1"}',
        '{"a": "X", "b": "Y", "v": 3}\n{"a": "X", "b": "Z", "v": 5}\n{"a": "Y", "b": "Z", "v": 2}\n',
    ],
)
def test_json_that_was_typed(text):
    assert_allclose(np.exp(only_matrix(text).log_ratios), [3, 5, 2])


def test_named_scenarios_are_no_criteria():
    scenarios = [{"name": name, "matrix": [[1, k], [1 / k, 1]]} for k, name in ((2, "Boom"), (3, "Slump"))]
    matrices = read(json.dumps(LISTS | {"scenarios": scenarios})).matrices
    assert [(one.name, one.judged.items) for one in matrices] == [
        ("Boom", ("Cost", "Speed")),
        ("Slump", ("Cost", "Speed")),
    ]


@pytest.mark.parametrize("saved", ["```\n{}\n```", "// As agreed\n{}"])
def test_json_in_a_fence_or_under_a_comment(saved):
    assert_sample(only_matrix(saved.format(json.dumps({"items": NAMES, "m": SQUARE}))))


def test_fuzzy_cells_are_no_list_of_matrices():
    one, three, third = [1, 1, 1], [2, 3, 4], [0.25, 1 / 3, 0.5]
    judged = only_matrix(json.dumps({"m": [[one, three, three], [third, one, one], [third, one, one]]}))
    assert_allclose(np.exp(judged.log_ratios), [3, 3, 1])


def square(ratio):
    return [[1, ratio], [1 / ratio, 1]]


def pair(first, second, value, **more):
    return [{**more, "first": first, "second": second, "value": value}]


LISTS = {"criteria": ["Cost", "Speed"], "alternatives": ["Van", "Bike"]}
HIERARCHIES = {
    "in turn": LISTS | {"criteria_matrix": square(3), "alternative_matrices": [square(1 / 4), square(9)]},
    "all in turn": LISTS | {"matrices": [square(3), square(1 / 4), square(9)]},
    "keys that hold names": LISTS
    | {"matrix": square(3), "cost_matrix": square(1 / 4), "speedMatrix": square(9)},
    "records that name a criterion": LISTS
    | {
        "top": square(3),
        "below": [{"criterion": "Speed", "m": square(9)}, {"criterion": "Cost", "m": square(1 / 4)}],
    },
    "criteria as keys": {
        "alternatives": ["Van", "Bike"],
        "matrix": square(3),
        "criteria": {"Cost": {"matrix": square(1 / 4)}, "Speed": {"matrix": square(9)}},
    },
    "each with its labels": [
        {"title": "Goal", "labels": ["Cost", "Speed"], "matrix": square(3)},
        {"title": "Cost", "labels": ["Van", "Bike"], "matrix": square(1 / 4)},
        {"title": "Speed", "labels": ["Bike", "Van"], "matrix": square(1 / 9)},
    ],
    "keyed pairs": {
        "criteria": {"Cost vs Speed": 3},
        "alternatives": {"Cost": {"Van vs Bike": 0.25}, "Speed": {"Van vs Bike": 9}},
    },
    "lists with reasons": {
        "criteria": pair("Cost", "Speed", 3, why="so"),
        "below": {"Cost": pair("Van", "Bike", 0.25, why="so"), "Speed": pair("Van", "Bike", 9, why="so")},
    },
}


@pytest.mark.parametrize("shape", HIERARCHIES)
def test_a_hierarchy(shape):
    reading = read(json.dumps(HIERARCHIES[shape]))
    assert [one.name for one in reading.decision.alternatives] == ["Van", "Bike"]
    # Van has 1/5 of Cost, which weighs 3/4, and 9/10 of Speed.
    assert_allclose(reading.outcome().scores, [0.375, 0.625])


def answers(first):
    return [(a, b, first if (a, b) == PAIRS[0] else value) for a, b, value in LISTED]


def keyed(first):
    return {f"{a}_vs_{b}": value for a, b, value in answers(first)}


def grid(first):
    return [[1, first, *SQUARE[0][2:]], [1 / first, *SQUARE[1][1:]], *SQUARE[2:]]


FIRSTS = {"Ann": 3, "Bo": 1 / 5, "Cy": 3}
GROUPS = {
    "matrices": {"criteria": NAMES, "experts": [{"name": who, "m": grid(v)} for who, v in FIRSTS.items()]},
    "by name": {"criteria": NAMES, "experts": {who: grid(v) for who, v in FIRSTS.items()}},
    "a field": [{"respondent": who, "answers": keyed(v)} for who, v in FIRSTS.items()],
    "flat records": [{"name": who, **keyed(v)} for who, v in FIRSTS.items()],
    "lists": {
        "raters": {
            who: [{"a": a, "b": b, "value": value, "seconds": 30} for a, b, value in answers(v)]
            for who, v in FIRSTS.items()
        }
    },
}


@pytest.mark.parametrize("shape", GROUPS)
def test_a_group(shape):
    reading = read(json.dumps(GROUPS[shape]), Options(people=True))
    assert reading.people.names == tuple(FIRSTS)
    judged = reading.people.judged(reading.decision, reading.decision.goal)
    assert judged.items == ITEMS
    assert_allclose(np.exp(judged.log_ratios[:, 0]), list(FIRSTS.values()))


def test_peoples_whole_numbers_may_be_positions():
    text = json.dumps({"criteria": NAMES[:3], "pairwise_responses": {"Ann": [4, 5, 7], "Bo": [3, 5, 6]}})
    with pytest.raises(CodingQuestion):
        read(text)
    reading = read(text, Options(coding="position"))
    judged = reading.people.judged(reading.decision, reading.decision.goal)
    assert_allclose(np.exp(judged.log_ratios), [[3, 1, 1 / 5], [5, 1, 1 / 3]])


def test_one_coding_holds_for_all_of_a_files_pairs():
    top, below = {"Cost vs Speed": -3}, {"Cost": {"Van vs Bike": 4}, "Speed": {"Van vs Bike": -9}}
    reading = read(json.dumps({"top": top, "below": below}), Options(coding="negative-left"))
    assert_allclose(reading.outcome().scores, [0.375, 0.625])


def test_what_is_missed_can_be_pointed_at():
    files = [("odd.json", json.dumps({"m": [[7, 3], [0, 7]], "meta": {"x": ["Cost", "Speed"]}}))]
    found = inspect(files)
    assert found.problem
    assert [sheet.rows[:3] for sheet in found.sheets] == [
        [["m"], ["", "7", "3"], ["", "0", "7"]],
        [["x", "Cost", "Speed"], []],
    ]
    pointed = (
        Pointer(Region("Matrices", "B2:C3"), "matrix"),
        Pointer(Region("Other fields", "B1:C1"), "names"),
    )
    (matrix,) = inspect(files, Options(pointed=pointed)).reading.matrices
    assert matrix.judged.items == ("Cost", "Speed")
    assert_allclose(np.exp(matrix.judged.log_ratios), [3])


@pytest.mark.parametrize(("orient", "reply"), [("columns", 0), ("index", 1)])
def test_a_saved_data_frame_is_asked_about(orient, reply):
    text = pd.DataFrame(SQUARE, NAMES, NAMES).to_json(orient=orient)
    with pytest.raises(ChoiceQuestion, match="opposite rankings") as asked:
        read(text)
    assert_sample(only_matrix(text, **asked.value.replies[reply].changes))


def test_records_that_name_their_parent_by_number():
    nodes = [{"id": 0, "name": "Buy", "parent": None, "matrix": [[1, 3], [1 / 3, 1]]}]
    nodes += [{"id": 1, "name": "Money", "parent": 0, "matrix": [[1, 4], [1 / 4, 1]]}]
    nodes += [
        {"id": k, "name": name, "parent": int(k > 2)} for k, name in enumerate(["Fun", "Price", "Fuel"], 2)
    ]
    outcome = read(json.dumps({"nodes": nodes})).outcome()
    assert dict(zip(outcome.names, outcome.scores.round(3), strict=True)) == {
        "Price": 0.6,
        "Fuel": 0.15,
        "Fun": 0.25,
    }


def test_a_lower_triangle_in_one_list_is_not_taken_for_an_upper_one():
    with pytest.raises(AHPError):
        read(json.dumps({"criteria": NAMES[:3], "lower_triangle": [1 / 3, 1 / 5, 1 / 2]}))


def test_escapes_in_yaml_are_whole_characters_or_refused():
    model = 'criteria: ["Cost {}", Speed]\nmatrix:\n  - [1, 3]\n  - [1/3, 1]'
    assert only_matrix(model.format(r"\ud83d\udcb0")).items == ("Cost 💰", "Speed")
    for escape in (r"\ud83d", r"\U00110000", r"\UFFFFFFFF"):
        with suppress(AHPError):
            "".join(only_matrix(model.format(escape)).items).encode()


def test_large_files_are_read_or_refused_for_their_size():
    record = json.dumps({"Cost vs Speed": 3, "Cost vs Looks": 5, "Speed vs Looks": 2, "note": "x" * 1000})
    assert len(read("\n".join([record] * 1100), Options(coding="ratio")).rounds[0].names) == 1100
    with pytest.raises(AHPError, match="This YAML file"):
        read("matrix:\n" + "  - [1, 3]\n" * 30_000)


def test_toml_with_answers_in_the_usual_order():
    text = """\
criteria = ["Cost", "Speed", "Comfort", "Looks"]

[survey]
# Negative favours the second.
comparisons=[3, -2, 7, -5, 2, 9]
"""
    assert_sample(only_matrix(text, coding="negative-right"))


def test_what_python_prints_of_a_dictionary():
    assert_sample(only_matrix(repr({"criteria": list(ITEMS), "matrix": cells(float)})))


def test_keys_in_an_unknown_language_still_give_the_alternatives_their_names():
    model = {
        "vigezo": ["Cost", "Speed"],
        "chaguzi": ["Van", "Bike", "Bus"],
        "jedwali": {
            "Cost": [[1, 3, 5], [1 / 3, 1, 2], [0.2, 0.5, 1]],
            "Speed": [[1, 2, 4], [0.5, 1, 3], [0.25, 1 / 3, 1]],
        },
    }
    assert [one.judged.items for one in read(json.dumps(model)).loose] == [("Van", "Bike", "Bus")] * 2
