"""Forms for a game that the site has never seen."""

from enum import StrEnum
from typing import Annotated

import msgspec
import pytest
from msgspec import Meta

from rulespal.referee.registry import referees
from rulespal.referee.situation import Part, Player, Points, Situation, label
from rulespal.web.forms.drafts import MAX_ITEMS, Posted, map_players
from rulespal.web.forms.fields import form_for


class Suit(StrEnum):
    HEARTS = "hearts"
    SPADES = "spades"


class Card(Part, frozen=True):
    suit: Suit | None = None
    rank: Annotated[int, Meta(ge=1, le=13)] = 1


class Hand(Part, frozen=True):
    player: Player = "me"
    cards: Annotated[tuple[Card, ...], label("Cards", most=3)] = ()


class Showdown(Situation, frozen=True):
    title = "Who takes it?"

    hands: tuple[Hand, ...] = ()
    trump: Card | None = None
    bids: tuple[Points, ...] | None = None
    doubled: bool | None = None
    last_trick: bool = True


FORM = form_for(Showdown)
TWO_CARDS = {
    "s.hands.count": "1",
    "s.hands.0.player": "Ann",
    "s.hands.0.cards.count": "2",
    "s.hands.0.cards.0.rank": "4",
    "s.hands.0.cards.1.rank": "5",
}


def situation(fields):
    return msgspec.convert(Posted(fields).read(FORM), Showdown)


def test_blanks_are_not_known_and_an_unticked_box_is_no():
    assert situation({}) == Showdown(last_trick=False)


def test_none_is_an_empty_list_rather_than_an_unknown_one():
    assert situation({"s.bids": "none"}).bids == ()


def test_each_kind_of_control_is_read():
    fields = {
        "s.trump.rank": "7",
        "s.bids": "3, −2 +4",
        "s.doubled": "False",
        "s.last_trick": "True",
    }
    assert situation(fields) == Showdown(trump=Card(rank=7), bids=(3, -2, 4), doubled=False)


def test_a_card_is_added_by_its_rank_with_the_suit_that_is_set():
    tap = {"add": "s.hands.0.cards=13", "s.hands.0.cards.next.suit": "spades"}
    cards = (Card(rank=4), Card(rank=5), Card(Suit.SPADES, 13))
    assert situation(TWO_CARDS | tap).hands == (Hand("Ann", cards),)


def test_the_next_card_fills_the_gap_that_one_left():
    posted = Posted(TWO_CARDS | {"remove": "s.hands.0.cards.0"})
    assert posted.read(FORM)["hands"][0]["cards"] == [{"suit": None, "rank": 5}]
    assert posted.gaps == {"s.hands.0.cards": 0}
    filled = situation(TWO_CARDS | {"s.hands.0.cards.gap": "1", "add": "s.hands.0.cards=9"})
    assert [card.rank for card in filled.hands[0].cards] == [4, 9, 5]


def test_a_list_stops_at_its_longest():
    tap = {"s.hands.0.cards.count": "3", "add": "s.hands.0.cards=9"}
    assert [card.rank for card in situation(TWO_CARDS | tap).hands[0].cards] == [4, 5, 1]


@pytest.mark.parametrize(
    ("tap", "players"),
    [
        ({"add": "s.hands=A=b"}, ["A=b"]),
        ({"s.hands.typed": " Bo "}, ["Bo"]),
        ({"add": "s.hands=", "s.hands.typed": "You"}, ["me"]),
        ({"add": "s.hands="}, []),
    ],
)
def test_a_player_is_added_by_a_tap_or_by_name(tap, players):
    assert [hand.player for hand in situation(tap).hands] == players


def test_made_up_counts_cannot_make_a_huge_draft():
    counts = {f"s.hands.{place}.cards.count": "99999" for place in range(200)}
    hands = situation({"s.hands.count": "99999999", "remove": "s.hands.x"} | counts).hands
    assert len(hands) + sum(len(hand.cards) for hand in hands) == MAX_ITEMS


@pytest.mark.parametrize(
    ("typed", "problem"),
    [("3, x", "“Bids” takes whole numbers, and “x”"), ("999999", "more than 100,000")],
)
def test_a_number_that_cannot_be_used_is_named_in_the_forms_words(typed, problem):
    posted = Posted({"s.bids": typed})
    posted.read(FORM)
    assert problem in posted.problem


def test_players_are_renamed_at_any_depth():
    draft = map_players(FORM, {"hands": [{"player": "ann"}]}, str.upper)
    assert msgspec.convert(draft, Showdown) == Showdown(hands=(Hand("ANN"),))


def test_a_strange_games_cards_are_drawn_with_keys_to_tap(client, monkeypatch):
    monkeypatch.setattr("rulespal.web.situation._forms", lambda seat: {"Showdown": FORM})
    tap = {"type": "Showdown", "remove": "s.hands.0.cards.0", "s.hands.0.cards.1.suit": "spades"}
    page = client.post("/nom-nom/situation", data=TWO_CARDS | tap).text
    assert 'aria-label="Take out spades 5"' in page
    assert all(f'value="s.hands.0.cards={rank}"' in page for rank in range(1, 14))
    assert 'name="s.hands.0.cards.next.suit" value="hearts"' in page


@pytest.mark.parametrize("slug", sorted(referees()))
def test_every_form_of_every_game_opens_and_gets_a_reply(client, slug):
    for kind in referees()[slug].situations:
        fields = {"type": kind.__struct_config__.tag}
        assert "Get the ruling" in client.get(f"/{slug}/situation", query_string=fields).text
        response = client.post(f"/{slug}/situation", data=fields | {"rule": "1"})
        assert response.location.startswith(f"/{slug}/chat#reply-"), kind
