"""Published decisions. The judgments are the sources' own."""

from ahp_core.decision import Decision, build, from_comparisons
from ahp_core.examples.triangle import leaves, parent, triangle
from ahp_core.studies.papers import CAR, FOREST


def car_options() -> Decision:
    source = "Hahn (2004), Link Function Selection in Stochastic Multicriteria Decision Making Models"
    return from_comparisons(CAR, "Choose a safety option for a car", source=source)


def forest() -> Decision:
    source = "Kangas, Matero and Pukkala (1992), as quoted by Laininen and Hämäläinen (1999)"
    return from_comparisons(FOREST, "Plan the uses of a forest", source=source)


def drinks() -> Decision:
    judged = triangle(
        ["Coffee", "Wine", "Tea", "Beer", "Soda", "Milk", "Water"],
        "9 5 2 1 1 1/2 | 1/3 1/9 1/9 1/9 1/9 | 1/3 1/4 1/3 1/9 | 1/2 1 1/3 | 2 1/2 | 1/3",
    )
    source = "Saaty (2008), International Journal of Services Sciences 1(1)"
    return from_comparisons(judged, "Estimate which drink is consumed most", source=source)


def house() -> Decision:
    houses = ["House A", "House B", "House C"]
    criteria = leaves(
        houses,
        {
            "Size": "6 8 | 4",
            "Transportation": "7 1/5 | 1/8",
            "Neighborhood": "8 6 | 1/4",
            "Age": "1 1 | 1",
            "Yard": "5 4 | 1/3",
            "Modern facilities": "8 6 | 1/5",
            "Condition": "1/2 1/2 | 1",
            "Financing": "1/7 1/5 | 3",
        },
    )
    goal = parent(
        "Buy a house",
        "5 3 7 6 6 1/3 1/4 | 1/3 5 3 3 1/5 1/7 | 6 3 4 6 1/5 | 1/3 1/4 1/7 1/8 | 1/2 1/5 1/6 | 1/5 1/6 | 1/2",
        *criteria,
    )
    return build(goal, houses, source="Saaty (1990), How to make a decision, EJOR 48")


def leader() -> Decision:
    candidates = ["Tom", "Dick", "Harry"]
    criteria = leaves(
        candidates,
        {
            "Experience": "1/4 4 | 9",
            "Education": "3 1/5 | 1/7",
            "Charisma": "5 9 | 4",
            "Age": "1/3 5 | 9",
        },
    )
    goal = parent("Choose a leader", "4 3 7 | 1/3 3 | 5", *criteria)
    return build(
        goal, candidates, source="Wikipedia's fictional leader example for the Analytic Hierarchy Process"
    )


def family_car() -> Decision:
    cars = ["Accord Sedan", "Accord Hybrid", "Pilot", "CR-V", "Element", "Odyssey"]
    costs = leaves(
        cars,
        {
            "Price": "9 9 1 1/2 5 | 1 1/9 1/9 1/7 | 1/9 1/9 1/7 | 1/2 5 | 6",
            "Fuel": "1/1.13 1.41 1.15 1.24 1.19 | 1.59 1.3 1.4 1.35 | 1/1.23 1/1.14 1/1.18 | "
            "1.08 1.04 | 1/1.04",
            "Maintenance": "1.5 4 4 4 5 | 4 4 4 5 | 1 1.2 1 | 1 3 | 2",
            "Resale": "3 4 1/2 2 2 | 2 1/5 1 1 | 1/6 1/2 1/2 | 4 4 | 1",
        },
    )
    safety_and_style = leaves(
        cars,
        {
            "Safety": "1 5 7 9 1/3 | 5 7 9 1/3 | 2 9 1/8 | 2 1/8 | 1/9",
            "Style": "1 7 5 9 6 | 7 5 9 6 | 1/6 3 1/3 | 7 5 | 1/5",
        },
    )
    capacities = leaves(
        cars,
        {
            "Cargo": "1 1/2 1/2 1/2 1/3 | 1/2 1/2 1/2 1/3 | 1 1 1/2 | 1 1/2 | 1/2",
            "Passenger": "1 1/2 1 3 1/2 | 1/2 1 3 1/2 | 2 6 1 | 3 1/2 | 1/6",
        },
    )
    goal = parent(
        "Buy a family car",
        "3 7 3 | 9 1 | 1/7",
        parent("Cost", "2 5 3 | 2 2 | 1/2", *costs),
        *safety_and_style,
        parent("Capacity", "1/5", *capacities),
    )
    return build(goal, cars, source="Wikipedia's car example for the Analytic Hierarchy Process")
