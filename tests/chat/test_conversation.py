from concurrent.futures import ThreadPoolExecutor

import pytest

from rulespal.chat import agreements, conversation, history, scores
from rulespal.chat.seat import delete_table, find_seat, join, open_table
from rulespal.errors import BadInputError, ConflictError, NotFoundError
from rulespal.library import Library


def called(**hands):
    """A round of Nom Nom in which the writer called."""
    listed = [{"player": player, "value": value} for player, value in hands.items()]
    return {"type": "Scores", "hands": listed, "caller": "me"}


WHOLE_HAND = {"type": "Turn", "whole_hand": True, "discards": 0}


@pytest.fixture
def seat(library):
    return open_table(library, "nom-nom")


def test_history_survives_a_restart(seat, settings):
    reply = conversation.ask(seat, "  who goes first?\r\n")
    (exchange,) = history.page(find_seat(Library(settings), "nom-nom", reply.table)).exchanges
    assert (exchange.message, exchange.reply.text) == ("who goes first?", reply.text)
    assert exchange.reply.table == ""


def test_a_refused_message_opens_no_table(seat):
    with pytest.raises(BadInputError):
        conversation.ask(seat, " \n")
    assert seat.db["tables"].count == 0


def test_a_table_belongs_to_one_game(seat, library):
    conversation.ask(seat, "who goes first?")
    with pytest.raises(NotFoundError):
        find_seat(library, "snack-attack", seat.table)


def test_pages_of_history_hold_every_exchange_once(seat):
    sent = [f"question {number} " + "pickle " * 500 * (number % 2) for number in range(9)]
    for message in sent:
        conversation.ask(seat, message)
    pages = [history.page(seat)]
    while pages[0].has_earlier:
        pages.insert(0, history.page(seat, before=pages[0].exchanges[0].number))
    assert len(pages) > 1
    assert [each.message for page in pages for each in page.exchanges] == [m.strip() for m in sent]


def test_a_follow_up_edits_only_the_writers_own_situation(seat):
    conversation.ask(seat, "I called with 6, Ann has 7, Bo has 9, points?")
    conversation.ask(join(seat, "Cy"), "I called with 2, Di has 30, points?")
    assert conversation.ask(seat, "what are the suits?").ruling is None
    reply = conversation.ask(seat, "actually Ann has 5")
    assert reply.ruling.points == {"me": -1, "Ann": 1, "Bo": 0}


def test_each_phones_me_is_its_own_column(seat):
    first = conversation.rule_on(seat, called(me=6, Ann=5))
    ann = join(seat, "ann")
    second = conversation.rule_on(ann, called(me=1, Host=5))
    for reply in first, second, first:
        scores.add_ruling(ann, reply.id)
    assert scores.sheet(seat).totals == {"Host": -1, "Ann": 2}


def test_the_standing_is_told_from_each_seat(seat):
    scores.change(seat, lambda sheet: sheet.with_round("a", {"Host": 0, "Ann": 3}))
    assert scores.standing(seat).winners == ("Ann",)
    assert scores.standing(join(seat, "Ann")).winners == ("me",)


def test_another_tables_reply_cannot_be_used(seat, library):
    reply = conversation.rule_on(seat, called(me=6, Ann=5))
    with pytest.raises(NotFoundError):
        scores.add_ruling(open_table(library, "nom-nom"), reply.id)


def test_a_name_follows_its_player_onto_the_sheet(seat):
    scores.add_ruling(seat, conversation.rule_on(seat, called(me=6, Ann=5)).id)
    scores.rename(seat, "Host", "Kim")
    assert (seat.name, scores.sheet(seat).totals) == ("Kim", {"Kim": -1, "Ann": 1})
    with pytest.raises(ConflictError):
        scores.rename(join(seat, ""), "Guest", "kim")


def test_guests_get_names_of_their_own_and_a_returning_player_their_seat(seat):
    guests = [join(seat, name) for name in ("", "Ann", "", "ANN")]
    assert [guest.number for guest in guests] == [2, 3, 4, 3]
    assert list(seat.names.values()) == ["Host", "Guest", "Ann", "Guest 2"]


def test_undo_goes_back_a_change_at_a_time_and_never_twice_for_one_tap(seat):
    scores.change(seat, lambda sheet: sheet.with_round("a", {"Ann": 1}))
    scores.change(seat, lambda sheet: sheet.cleared())
    version = scores.undoable(seat)
    scores.undo(seat, version)
    with pytest.raises(ConflictError):
        scores.undo(seat, version)
    assert scores.sheet(seat).totals == {"Ann": 1}
    scores.undo(seat, scores.undoable(seat))
    assert (scores.sheet(seat).players, scores.undoable(seat)) == ((), None)


def test_rounds_added_at_the_same_moment_all_count(seat):
    def add(number):
        scores.change(seat, lambda sheet: sheet.with_round(str(number), {"Ann": 1}))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(12)))
    assert scores.sheet(seat).totals == {"Ann": 12}


def test_an_adopted_reading_settles_rulings_until_it_is_dropped(seat):
    unsettled = conversation.rule_on(seat, WHOLE_HAND)
    reading = unsettled.ruling.alternatives[0]
    settled = conversation.settle(seat, unsettled.id, reading.point, reading.reading)
    assert (settled.text, settled.ruling.house_rules) == (reading.outcome, (reading.text,))
    assert conversation.rule_on(seat, WHOLE_HAND).text == reading.outcome
    agreements.drop(seat, reading.point)
    assert conversation.rule_on(seat, WHOLE_HAND).ruling.verdict == "unsettled"


def test_only_the_games_own_readings_can_be_adopted(seat):
    with pytest.raises(NotFoundError):
        agreements.adopt(seat, "open-tie-to-win", "loudest-wins")


def test_deleting_a_table_leaves_nothing_of_it(seat):
    scores.add_ruling(seat, conversation.rule_on(seat, called(me=6, Ann=5)).id)
    agreements.adopt(seat, "open-tie-to-win", "share")
    delete_table(seat)
    names = ("tables", "seats", "exchanges", "sheets", "house_rules")
    assert [seat.db[name].count for name in names] == [0] * len(names)
