from playwright.sync_api import expect

from ahp_core.decision import Branch, Curve, build

SCORES = {"Dam": 90, "Road": 60, "<i>School": 50, "Park": 10}


def funded(page):
    return page.locator("#funded li")


def test_costs_rules_and_the_curve_lead_to_a_funded_list(server, server_store, visit):
    merit = Branch("Merit", values=SCORES, curve=Curve(0, 100))
    key = server_store.create(build(Branch("Works", [merit]), SCORES)).key
    page = visit(f"{server.url}/results?d={key}")
    page.get_by_role("button", name="Spend a budget").click()
    page.get_by_label("Budget", exact=True).fill("1,000")
    page.get_by_label("Costs are in").select_option(label="A new column, which I will type")
    page.get_by_role("button", name="Find what to fund").click()
    page.locator("#costs input").first.click()
    for cost in ("1000", "500", "455", "40"):
        page.keyboard.type(cost)
        page.keyboard.press("Tab")
    expect(
        page.get_by_role("heading", name="Fund 3 of the 4 projects, spending 995 of 1,000.")
    ).to_be_visible()
    expect(funded(page)).to_have_text(["Road", "<i>School", "Park"])
    expect(page.locator("#not-to-fund")).to_contain_text("Out")

    def add_rule(kind, *projects):
        page.get_by_label("Kind of rule").select_option(kind)
        form = page.locator(f"form[data-kind={kind}]")
        for name, project in zip(("first", "second"), projects, strict=False):
            form.locator(f"[name={name}]").select_option(label=project)
        count = page.locator("#rules li").count()
        form.get_by_role("button", name="Add rule").click()
        expect(page.locator("#rules li")).to_have_count(count + 1)

    # A project that is picked for a rule stays picked while something else is saved.
    picked = page.locator("form[data-kind=must] [name=first]")
    picked.select_option(label="Road")
    for amount in ("999", "1,000"):
        page.get_by_label("Budget", exact=True).fill(amount)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name=f"spending 995 of {amount}.")).to_be_visible()
    expect(picked.locator("option:checked")).to_have_text("Road")

    add_rule("never", "Park")
    add_rule("must", "Road")
    add_rule("needs", "Road", "Dam")
    expect(page.locator("#problem")).to_contain_text("These rules take 1,500")
    expect(page.locator("#rules .clashing")).to_have_count(2)
    page.get_by_role("button", name="Remove the rule: “Road” needs").click()
    expect(funded(page)).to_have_text(["Road", "<i>School"])

    page.get_by_role("tab", name="Other budgets").click()
    slider = page.locator("#curve-slider")
    plot = page.locator(".spending svg").bounding_box()
    assert plot["width"] > 450 and abs(slider.bounding_box()["width"] - plot["width"]) < 20
    slider.click(position={"x": slider.bounding_box()["width"] * 0.75, "y": 60})
    expect(page.locator("#in li")).to_contain_text(["Dam"])
    expect(page.locator("#gone li")).to_contain_text(["<i>School"])
    page.get_by_role("button", name="the budget", exact=False).filter(has_text="Make").click()
    expect(funded(page)).to_have_text(["Dam", "Road"])
    page.locator("#undo").click()
    expect(funded(page)).to_have_text(["Road", "<i>School"])
    page.get_by_role("button", name="Remove the budget").click()
    expect(page.get_by_role("heading", name="Dam is clearly ahead")).to_be_visible()
