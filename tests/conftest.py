"""A fresh library for each test, with no model: lookup is by keywords, and nothing downloads."""

import dataclasses
import shutil

import pytest

from rulespal.library import Library
from rulespal.settings import Settings
from rulespal.web import create_app


@pytest.fixture
def settings(tmp_path):
    return Settings(
        data=tmp_path / "data",
        cache=tmp_path / "cache",
        token="the-owners-token",
        hosts=("rulespal.test",),
    )


@pytest.fixture(scope="session")
def new_library_folder(tmp_path_factory):
    """Made once and copied, which is quicker than reading the bundled games for every test."""
    folder = tmp_path_factory.mktemp("new-library")
    Library(Settings(data=folder, cache=folder)).database.close()
    return folder


@pytest.fixture
def library(settings, new_library_folder):
    if not settings.data.exists():
        shutil.copytree(new_library_folder, settings.data)
    library = Library(settings)
    yield library
    library.database.close()


@pytest.fixture
def app(library):
    app = create_app(library)
    app.testing = True
    return app


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def client_with(library):
    """Makes a client of a site that has some other settings."""

    def make(**changes):
        library.settings = dataclasses.replace(library.settings, **changes)
        return create_app(library).test_client()

    return make
