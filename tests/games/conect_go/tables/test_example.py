import own_deck


def test_the_example_ranks_its_airships_and_plays_a_game_with_them(saved):
    deck = own_deck.load(saved(own_deck.AIRSHIPS))
    assert deck.attributes == ("Power (kW)", "Hull (t)", "Turning circle", "Range (km)", "Price")
    assert deck.card("Gadfly").values == (3, 1, 10, 1, 9)
    assert deck.card("Ember").values[3] == 1
    final = own_deck.play(deck, seed=1)
    assert final.outcome.reason != "turn_limit"
    assert min(final.outcome.scores) > 0
    assert {final.card(cell) for cell in final.grid} <= {None, *deck.cards}


def test_the_example_prints_the_deck_and_a_fight(capsys):
    own_deck.main()
    printed = capsys.readouterr().out
    assert "Lamplighter" in printed
    assert "Cinder attacks Foghorn, and wins" in printed
