import pytest

from rulespal.chat import conversation
from rulespal.chat.seat import open_table
from rulespal.cli import main
from tests.chat.beacons import shelve_beacons
from tests.llm.fake import raw, says, serving, words
from tests.samples import SAILING, SETUP, WINNING

NOTES = [
    says(questions=["what gear is handed out?"]),
    says(questions=["do coral banks block my ship?", " do coral banks  block my ship? ", "?", ""]),
    says(questions=["who takes a dead heat?"]),
]


@pytest.fixture
def fake(library, settings, monkeypatch):
    shelve_beacons(library)
    with serving() as fake:
        monkeypatch.setenv("RULESPAL_DATA", str(settings.data))
        monkeypatch.setenv("RULESPAL_LLM_URL", fake.url)
        monkeypatch.setattr("rulespal.lookup.Lookup.start", lambda self, wait: None)
        yield fake


def written(library):
    return [note.text for note in library.lookup.notes.of("beacons")]


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit):
        main(["notes", *arguments])
    return capsys.readouterr().err


def test_notes_help_with_the_llm_off_and_can_be_forgotten(library, fake):
    def quotes():
        reply = conversation.ask(open_table(library, "beacons"), "coral banks?")
        return [citation.quote for citation in reply.citations]

    assert quotes() == []
    fake.replies(*NOTES)
    main(["notes", "beacons"])
    assert len(written(library)) == 3
    assert quotes() == [SAILING]
    library.lookup.teach("beacons", "anything", "the owner's own")
    main(["notes", "beacons", "--forget"])
    assert written(library) == ["the owner's own"]


def test_a_run_that_stops_carries_on(library, fake, capsys):
    fake.replies(NOTES[0], raw(503), *NOTES[1:])
    assert "503" in refusal(capsys, "beacons")
    assert written(library) == ["what gear is handed out?"]
    main(["notes", "beacons"])
    main(["notes", "beacons"])
    asked = [SETUP, SAILING, SAILING, WINNING]
    assert all(text in call.prompt for text, call in zip(asked, fake.calls, strict=True))


def test_all_skips_the_games_that_have_notes_and_reports_a_bad_reply(library, fake, capsys):
    fake.replies(NOTES[0], words("I'd rather not."), NOTES[2])
    assert "no usable notes for 1 " in refusal(capsys, "--all")
    assert (len(written(library)), len(fake.calls)) == (2, 3)


def test_misuse_is_named(fake, capsys, monkeypatch):
    assert "Give a game" in refusal(capsys)
    assert "Give a game" in refusal(capsys, "beacons", "--all")
    assert "no game 'chess'" in refusal(capsys, "chess")
    monkeypatch.delenv("RULESPAL_LLM_URL")
    assert "RULESPAL_LLM_URL" in refusal(capsys, "beacons")
