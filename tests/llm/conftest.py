import pytest

from tests.llm.fake import serving


@pytest.fixture
def fake():
    with serving() as fake:
        yield fake


@pytest.fixture
def settings(settings, fake):
    return fake.connected(settings)
