"""The document names every route, and is true of each. No request that it allows gets a 5xx."""

import io
import re
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from rulespal.web.openapi import OPERATIONS
from tests.samples import RULES, photo

OWNER = {"Authorization": "Bearer the-owners-token"}
ANY_JSON = from_schema({})


class Api:
    """Calls an operation by its name, and holds the response to the document."""

    def __init__(self, client):
        self.client = client
        self.document = client.get("/api/v1/openapi.json").json
        self.operations = {
            operation["operationId"]: (method, path, operation)
            for path, methods in self.document["paths"].items()
            for method, operation in methods.items()
        }
        self.succeeded = set()

    def __call__(self, name, values=(), headers=OWNER, **request):
        method, path, operation = self.operations[name]
        path = path.format_map({key: quote(str(v), safe="") for key, v in dict(values).items()})
        response = self.client.open(
            path, method=method, headers=headers, follow_redirects=True, **request
        )
        assert response.status_code < 500
        described = operation["responses"].get(str(response.status_code))
        if described:
            self.succeeded.add(name)
        else:
            assert response.status_code >= 400
            described = operation["responses"]["default"]
        if "content" in described:
            schema = described["content"]["application/json"]["schema"]
            Draft202012Validator(schema | self.document).validate(response.json)
        return response


@pytest.fixture
def api(client):
    return Api(client)


def file(content, name="rules.md"):
    return io.BytesIO(content if isinstance(content, bytes) else content.encode()), name


def test_the_document_is_valid_and_has_every_api_route(app, api):
    validate(api.document)
    routes = {
        (method.lower(), re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith(("/api/", "/healthz"))
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert {(method, path) for method, path, _ in api.operations.values()} == routes


def test_the_owners_routes_are_those_that_need_the_token(api):
    for name, (_, _, operation) in api.operations.items():
        response = api(name, {"slug": "nom-nom", "document": "rules", "id": 1}, headers={})
        assert (response.status_code == 401) == (operation["security"] == [{"owner": []}]), name


def test_every_operation_answers_as_described(api):
    game, faq = {"slug": "beacons"}, {"slug": "beacons", "document": "faq"}
    for name in ("health", "describe", "listGames"):
        api(name)
    api("addGame", data={"file": file(RULES), "slug": "beacons"})
    api("addGame", data={"file": [file(RULES), file("")]})
    api("renameGame", game, json={"title": "Lanterns"})
    api("setCover", game, data={"file": file(photo(), "cover.png")})
    api("addDocument", game, data={"kind": "faq", "text": "Can boats share a space? No."})
    api("replaceDocument", faq, data={"text": "Can boats share a space? Yes."})
    api("getRulebook", game)
    api("chat", {"slug": "nom-nom"}, json={"message": "I called with 6, Ann has 6. Points?"})
    reply = api("chat", game, json={"message": "Is there a dragon?"}).json
    api(
        "giveFeedback",
        game,
        json={"table": reply["table"], "reply": reply["id"], "unhelpful": True},
    )
    api("dismissQuestion", api("listQuestions").json["questions"][0])
    lesson = api("teach", game, json={"question": "Is there a dragon?", "ruling": "No."}).json
    api("listLessons", game)
    api("undoLesson", game | lesson)
    api("removeDocument", faq)
    api("removeGame", game)
    assert api.succeeded == set(api.operations)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(each.name, marks=[pytest.mark.slow] * bool(each.form))
        for each in OPERATIONS.values()
        if each.name not in ("health", "describe", "listGames")  # which take nothing
    ],
)
def test_arbitrary_requests_get_no_5xx(api, name):
    reply = api("chat", {"slug": "nom-nom"}, json={"message": "Is there a dragon?"}).json
    real = {
        "slug": "nom-nom",
        "game": "nom-nom",
        "document": "rules",
        "table": reply["table"],
        "reply": reply["id"],
        "anchor": "failed-call",
    }

    def likely(key, strategy):
        """Mostly a value that exists, or few requests would get past the first check."""
        if key not in real:
            return strategy
        return st.integers(0, 3).flatmap(lambda n: strategy if n == 3 else st.just(real[key]))

    def values(schemas):
        huge = {"integer": st.sampled_from([2**63, -(2**63) - 1, 10**30])}
        return {
            key: likely(key, from_schema(schema) | huge.get(schema.get("type"), st.nothing()))
            for key, schema in schemas.items()
        }

    def parameters(place):
        return values({p["name"]: p["schema"] for p in operation["parameters"] if p["in"] == place})

    operation = api.operations[name][2]
    request = {
        "values": st.fixed_dictionaries(parameters("path")),
        "query_string": st.fixed_dictionaries({}, optional=parameters("query")),
    }
    for media_type, content in operation.get("requestBody", {}).get("content", {}).items():
        schema = api.document["components"]["schemas"][content["schema"]["$ref"].split("/")[-1]]
        fields = values(schema["properties"])
        if "file" in fields:
            fields["file"] = st.builds(
                file, st.binary() | st.text(), st.text(min_size=1).filter(str.isprintable)
            )
        body = st.fixed_dictionaries(
            {key: fields.pop(key) for key in schema["required"]}, optional=fields
        )
        if media_type == "application/json":
            request["json"] = st.one_of(body, body.map(dict), ANY_JSON)
        else:
            request["data"] = body

    @settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=30,
        suppress_health_check=[HealthCheck.too_slow],
    )
    @given(st.fixed_dictionaries(request))
    def send(drawn):
        api(name, **drawn)

    send()
