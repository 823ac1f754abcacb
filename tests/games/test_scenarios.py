"""Every scenario gets its ruling, and together they exercise every rule."""

import re

import msgspec
import pytest

from rulespal.importing.restatement import read_restatement
from rulespal.referee.outcome import Question
from rulespal.referee.registry import referees
from tests.games.scenarios import SCENARIOS

SLUGS = sorted({scenario.slug for scenario in SCENARIOS})
FLAVOUR_TEXT = {"story", "aim"}  # no ruling rests on these


def scenarios_of(slug):
    return [scenario for scenario in SCENARIOS if scenario.slug == slug]


def anchors_of(slug):
    markdown = (referees()[slug].rulebook / "rules.md").read_text(encoding="utf-8")
    document = read_restatement(markdown, "rules")
    return {passage.anchor for section in document.sections for passage in section.passages}


def cited_by(scenario):
    result = scenario.weigh().result
    steps = () if isinstance(result, Question) else result.steps
    return {result.rule, *(step.anchor for step in steps)}


@pytest.mark.parametrize("scenario", SCENARIOS, ids=str)
def test_the_ruling_is_as_expected(scenario):
    weighed = scenario.weigh()
    found = msgspec.json.decode(msgspec.json.encode(weighed.result))
    found.setdefault("verdict", "question")
    expected = dict(scenario.expect)
    assert expected.pop("says", "") in found["text"]
    assert expected.pop("assumes", "") in " ".join(weighed.assumed)
    assert {"verdict", "rule"} <= set(expected)
    assert {key: found.get(key) for key in expected} == expected


@pytest.mark.parametrize("scenario", SCENARIOS, ids=str)
def test_the_wording_is_whole_sentences_with_no_code_in_them(scenario):
    weighed = scenario.weigh()
    steps = () if isinstance(weighed.result, Question) else weighed.result.steps
    texts = [scenario.typed.describe(), weighed.result.text, *weighed.assumed]
    for text in [*texts, *(step.text for step in steps)]:
        assert re.fullmatch(r"[^a-z].*[.?!]", text, re.DOTALL)
        assert not re.search(r"None|True|False|_|\bme\b|  |\.\.|: \.|[Yy]ou (has|is|was)\b", text)


@pytest.mark.parametrize("slug", SLUGS)
def test_rulings_cite_every_rule_of_the_rulebook_and_no_other(slug):
    cited = {anchor for scenario in scenarios_of(slug) for anchor in cited_by(scenario)}
    assert cited == anchors_of(slug) - FLAVOUR_TEXT


@pytest.mark.parametrize("slug", SLUGS)
def test_every_kind_of_situation_has_a_scenario(slug):
    kinds = {type(scenario.typed) for scenario in scenarios_of(slug)}
    assert kinds == set(referees()[slug].situations)


@pytest.mark.parametrize("slug", SLUGS)
def test_every_open_point_is_left_unsettled_and_then_settled_each_way(slug):
    readings = {
        (point.id, reading.id): reading.text
        for point in referees()[slug].open_points
        for reading in point.readings
    }
    results = [scenario.weigh() for scenario in scenarios_of(slug)]
    offered = {(each.point, each.reading) for result in results for each in result.alternatives}
    adopted = {text for result in results for text in result.adopted}
    assert offered == set(readings)
    assert adopted == set(readings.values())
