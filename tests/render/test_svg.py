import io
import math
import re
from statistics import fmean
from types import SimpleNamespace
from xml.etree import ElementTree

import attrs
import hex_game
import kuhn_poker
import nine_mens_morris
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from boardrules import BoardRulesError, FieldError, NotationError, Outcome, replay
from boardrules.games import conect_go, six, tortuga
from boardrules.house import HouseRule, amend
from boardrules.protocols import Area, Card, Die, Label, Line, Picture, Piece, Tile, Token
from boardrules.records import Record, Resignation
from boardrules.render import _paints, svg
from boardrules.topology import Graph, Hex, HexGrid, Point, Square, SquareGrid
from tests.support import random_game, run_python
from tests.toys import Counting, Tally

GRID = SquareGrid(3, 2)
A1 = Square(0, 0)
HAND = Area("Hand", [Card("K", name="king"), Card(None), Die(3, name="3")], player=0)
ELEMENTS = {"svg", "title", "desc", "rect", "g", "path", "circle", "ellipse", "text"}


def parse(drawn):
    """Parse a picture, and hold it to what every picture promises."""
    assert drawn.isascii()
    root = ElementTree.fromstring(drawn)
    for element in root.iter():
        element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
        assert element.tag in ELEMENTS
        assert not {"id", "class", "href"} & set(element.attrib)
    assert (root.get("role"), root[0].tag) == ("img", "title")
    return root


def words(drawn):
    return [element.text for element in parse(drawn).iter("text")]


def having(drawn, **attributes):
    wanted = {key.replace("_", "-"): value for key, value in attributes.items()}.items()
    return [element for element in parse(drawn).iter() if wanted <= element.attrib.items()]


def board_group(drawn):
    """Find the group that holds the board: its cells' targets are together in a child."""
    return parse(drawn).find(".//*[@data-cell]/../..")


def board(drawn):
    return ElementTree.tostring(board_group(drawn)).decode()


def writing(group, x=0.0, y=0.0, scale=1.0):
    """Yield each text in a group, with its position and its size after all transforms."""
    for element in group:
        if element.tag == "text":
            dx, dy, size = (scale * float(element.get(key)) for key in ("x", "y", "font-size"))
            yield element.text, x + dx, y + dy, size
        dx, dy, more, *_ = *map(float, re.findall(r"-?[\d.]+", element.get("transform", "0 0"))), 1
        yield from writing(element, x + scale * dx, y + scale * dy, scale * more)


def in_grey(drawn):
    return re.sub("#[0-9a-f]{6}", "grey", board(drawn))


@pytest.mark.parametrize(
    "rules",
    [
        six.Rules(width=5, height=4),
        six.Match(six.Rules.tic_tac_toe(), games=2),
        tortuga.Rules(side=3, blocked="passes"),
        hex_game.Rules(3),
        conect_go.Rules(players=4, size=3, turn_limit=6),
        conect_go.Challenge(4, 5, 6),
    ],
    ids=repr,
)
def test_every_state_of_a_game_is_drawn_with_its_moves(rules):
    drawn = [svg(state, moves=state.legal_moves()) for state in random_game(rules, seed=0)]
    assert all(parse(picture)[0].text for picture in drawn)
    assert drawn[0] != drawn[-1]


def test_a_state_draws_itself_in_jupyter():
    state = tortuga.Rules().start()
    assert state._repr_svg_() == svg(state) == svg(state.picture())


def test_a_picture_is_the_same_in_another_process():
    program = "from boardrules import render, games; import boardrules.games.tortuga as t\n"
    program += "print(render.svg(s := t.Rules().start(), moves=s.legal_moves()), end='')"
    state = tortuga.Rules().start()
    assert run_python("-c", program, hash_seed="5") == svg(state, moves=state.legal_moves())


def test_a_picture_gives_away_no_secret_of_a_plan():
    def drawn(**secrets):
        plan = conect_go.Plan([conect_go.PlanEntry("b2", remote=True, **secrets)])
        start = conect_go.Rules(size=3, base_cards=1, plan=plan).start()
        return svg(replay(start, "draw:Odin draw:Thor").view(0))

    assert drawn(card="Loki", encounter="combat") == drawn(card="Tyr", stake="swap", difficulty=3)


def test_six_shows_marks_coloured_cells_and_the_winning_line():
    state = replay(
        six.Rules(width=5, height=5, line_length=3).start(), "b1 e5 e3 a2 c2 c5 a5 b3 c1"
    )
    state = replay(state, "e1 d4")
    story = parse(svg(state)).find("desc").text
    assert "x, coloured by x: b2." in story
    assert "o, line: c5 d4 e3." in story or "o, line: e3 d4 c5." in story
    assert having(svg(state), stroke=_paints.BAND)


def test_turtles_face_their_way_and_overturned_ones_none():
    start = tortuga.Rules().start()
    assert board(svg(start)).count("rotate(180)") == 8
    state = next(state for state in random_game(start.rules, 1) if state.overturned())
    assert {"overturned", "South's home", "North's home"} <= set(words(svg(state)))


@pytest.mark.parametrize(
    ("grid", "point", "degrees"),
    [
        (GRID, "E", 90),
        (HexGrid.hexagon(1), "NW", 300),
        (HexGrid.hexagon(1, top="pointy"), "SE", 150),
    ],
)
def test_a_piece_points_along_its_direction(grid, point, degrees):
    piece = Piece(next(iter(grid)), 0, facing=grid.direction(point))
    assert f"rotate({degrees})" in svg(Picture(grid, [piece]))


@pytest.mark.parametrize(
    "item",
    [
        lambda player: [Piece(A1, player)],
        lambda player: [Piece(A1, player, figure="turtle")],
        lambda player: [Tile(A1, "owned", player)],
        lambda player: [Tile(A1, "home", player)],
        lambda player: [Tile(A1, "owned", player), Label(A1, "Odin")],
    ],
)
def test_players_differ_without_their_colours(item):
    players = [None, *range(9)]
    assert len({in_grey(svg(Picture(GRID, item(player)))) for player in players}) == len(players)


def test_kinds_of_tile_differ_without_their_colours():
    pictures = [Picture(GRID, [Tile(A1, kind, 0)]) for kind in ("owned", "home", "dead")]
    assert len({in_grey(svg(picture)) for picture in pictures}) == 3


def test_a_player_named_for_a_colour_has_it_and_nobody_else_does():
    names = ("Ann", "blue", "White")
    inks = [_paints.ink_of(player, names).fill for player in range(6)]
    assert inks[1:3] == [_paints.ink_of(0, ()).fill, "#ffffff"]
    assert len(set(inks)) == 6


def test_all_writing_has_the_contrast_that_wcag_asks():
    def luminance(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.05 + sum(w * p for w, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    inks = [_paints.ink_of(player, ()) for player in (None, *range(6))]
    for ground in (_paints.WASTE, *(ink.land for ink in inks), *(ink.home for ink in inks)):
        assert luminance(ground) / luminance(_paints.TEXT) >= 4.5
    for ground in (_paints.PAPER, _paints.BOARD, _paints.CHOSEN):
        assert luminance(ground) / luminance(_paints.FAINT_TEXT) >= 4.5


@given(st.text(st.characters()))
@example('</text><script>alert("&")</script>]]>')
@example("\x00\x1b\ud800\uffff\r\n\t")
@example("W" * 5000)
def test_any_text_stays_text(text):
    items = [Label(A1, text, note=text, tooltip=text), Tile(A1, "dead", legend=text)]
    grid = GRID.renamed({A1: "<&>" + "".join(text.split())})
    picture = Picture(grid, items, caption=text, players=(text,), footnote=text)
    assert float(parse(svg(picture, coordinates="cells")).get("width")) < 400
    card = Card(text, note=text, values={text: text}, name="<" + "".join(text.split()))
    area = Area(text, [card, Token(text, note=text)])
    picture = Picture(GRID, [Piece(A1, 0, text=text)], areas=[area])
    assert float(parse(svg(picture)).get("width")) < 460

    class Wordy(Tally):
        def __str__(self):
            return text

    assert float(parse(svg(Wordy(Counting(), 0, None))).get("width")) < 2200


def test_text_comes_through_unchanged():
    assert words(svg(GRID, caption="<b>Þór & 亀</b>"))[0] == "<b>Þór & 亀</b>"


def test_a_long_label_is_wrapped_or_shortened_and_kept_whole_for_hovering():
    assert {"Frost", "Giant"} <= set(words(svg(Picture(GRID, [Label(A1, "Frost Giant")]))))
    drawn = svg(Picture(GRID, [Label(A1, long := "Jormungandr the World Serpent")]))
    assert any(word.endswith("…") for word in words(drawn))
    assert long in [title.text for title in parse(drawn).iter("title")]


def test_a_word_is_narrowed_or_split_at_its_own_hyphen_before_it_is_broken():
    items = [Label(A1, "Gullinbursti"), Label(Square(1, 0), "Utgard-Loki")]
    assert {"Gullinbursti", "Utgard-", "Loki"} <= set(words(svg(Picture(GRID, items))))


def test_short_names_are_large_only_when_all_are_short():
    def size(*others):
        texts = writing(parse(svg(Picture(GRID, [Label(A1, "Tyr"), *others]))))
        return next(size for text, _, _, size in texts if text == "Tyr")

    assert size() > 1.25 * size(Label(Square(1, 0), "Odin"))


def test_a_line_is_a_band_or_an_arrow():
    band, arrow = (Line([A1, Square(2, 0)], 0, arrow=flag) for flag in (False, True))
    assert having(svg(Picture(GRID, [band])), stroke=_paints.BAND)
    assert not having(svg(Picture(GRID, [arrow])), stroke=_paints.BAND)
    assert svg(Picture(GRID, [arrow])) != svg(Picture(GRID, [attrs.evolve(arrow, cells=[A1])]))


def test_a_label_on_a_piece_does_not_cover_its_seat_number():
    drawn = svg(Picture(GRID, [Piece(A1, 4), Label(A1, "K")]), coordinates="none")
    [(number, x, y), (label, *middle)] = signs(drawn)
    assert (number, label) == ("4", "K")
    assert math.dist((x, y), middle) > 0.36 * 54  # The piece's radius.


def test_a_name_makes_way_for_an_arrow_that_runs_through_its_cell():
    def b2(path):
        found = signs(svg(SquareGrid(3, 3), path=path, coordinates="cells"))
        return next((x, y) for text, x, y in found if text == "b2")

    x, y = b2("")
    assert b2("a2 b2 c2")[1] < y - 12
    assert b2("b2 b3")[1] > y + 12
    assert b2("b1 b2 b3")[0] < x - 12


def test_the_legends_rows_are_of_about_one_length():
    drawn = svg(Picture(GRID, players=["Name"] * 4), coordinates="none")
    heights = [y for _, _, y, _ in writing(parse(drawn))]
    assert heights[0] == heights[1] != heights[2] == heights[3]


def test_a_game_without_a_picture_is_drawn_as_its_text():
    class Diagram(Tally):
        def __str__(self):
            return "x . <\n  o"

    drawn = svg(Diagram(Counting(), 1, None), last_move=1)
    assert words(drawn) == ["Player 1 to move", "x . <", "  o"]


def test_a_game_without_a_caption_is_given_one():
    start = hex_game.Rules(1).start()
    assert words(svg(start))[0] == "Black to move"
    assert words(svg(start.play("a1")))[0].startswith("Black wins")
    assert "Black to move" not in svg(start, caption="")


def test_highlights_take_moves_or_their_notation():
    start = tortuga.Rules().start()
    move = start.parse_move("d2-d3")
    state = start.play(move)
    assert svg(state, last_move=move) == svg(state, last_move="D2-D3") != svg(state)
    assert svg(start, moves=[move, move]) == svg(start, moves="d2-d3") != svg(start)
    hexes = hex_game.Rules(3).start().play("b2")
    assert svg(hexes, last_move="b2") == svg(hexes, last_move=Hex(1, 1)) != svg(hexes)


def test_a_last_move_that_the_game_cannot_read_now_is_drawn_if_it_only_names_cells():
    assert having(svg(hex_game.Rules(3).start(), last_move="a1-b2"), fill=_paints.LAST_MOVE)
    with pytest.raises(NotationError, match="pass the move and not its notation"):
        svg(hex_game.Rules(3).start().play("b2"), last_move="a1-z2")


@pytest.mark.parametrize("moves", ["J K", "J K bet", "J K bet bet"])
def test_a_last_move_that_is_itself_text_need_not_be_legal_now(moves):
    state = replay(kuhn_poker.Rules().start(), moves)
    assert svg(state, last_move=moves.split()[-1]) == svg(state)


def test_a_highlight_lies_on_its_cell():
    [dot] = board_group(svg(GRID, moves="c1")).iter("circle")
    assert GRID.name(GRID.cell_at(float(dot.get("cx")), float(dot.get("cy")), size=54)) == "c1"
    assert len(having(svg(GRID, cells="a1 b2"), fill=_paints.CHOSEN)) == 2
    assert svg(GRID, path="a1 a1 b2") == svg(GRID, path=[A1, "b2"]) != svg(GRID, path="b2 a1")


def test_a_move_with_no_place_is_not_shown():
    state = tortuga.Rules().start()
    assert (
        svg(state, last_move=tortuga.Pass()) == svg(state, last_move=Resignation(0)) == svg(state)
    )


def signs(drawn):
    return [(text, x, y) for text, x, y, _ in writing(board_group(drawn))]


@pytest.mark.parametrize(
    "grid",
    [
        SquareGrid(2, 7),
        SquareGrid(7, 2),
        SquareGrid(1, 1),
        SquareGrid.triangle(3),
        HexGrid.rhombus(4, 3),
        HexGrid.rhombus(3, 4, top="pointy"),
        HexGrid.triangle(4),
        HexGrid.hexagon(1),
        HexGrid.hexagon(3),
        HexGrid.hexagon(3, top="pointy").without("c3"),
        HexGrid.rectangle(4, 3),
    ],
    ids=repr,
)
def test_every_name_can_be_read_and_no_coordinates_collide(grid):
    found = signs(svg(Picture(grid, [Piece(next(iter(grid)), 0)])))
    texts = {text for text, _, _ in found}
    for name in map(grid.name, grid):
        assert name in texts or {name[0], name[1:]} <= texts
    for index, (_, *here) in enumerate(found):
        assert all(math.dist(here, there) > 15 for _, *there in found[:index])


def test_columns_run_east_and_rows_north():
    places = {text: (x, y) for text, x, y in signs(svg(GRID))}
    assert places["a"][0] < places["b"][0] < places["c"][0]
    assert places["2"][1] < places["1"][1]


def test_cells_outside_the_naming_scheme_show_their_own_names():
    grid = SquareGrid(3, 4).renamed({Square(x, 3): f"N{x + 1}" for x in range(3)})
    assert set(words(svg(grid))) == {"a", "b", "c", "1", "2", "3", "N1", "N2", "N3"}


def test_coordinates_and_width_are_options():
    assert words(svg(GRID, coordinates="none")) == []
    assert words(svg(GRID, coordinates="cells")) == list(map(GRID.name, GRID))
    usual, small = parse(svg(GRID)), parse(svg(GRID, width=100))
    assert (small.get("width"), small.get("viewBox")) == ("100", usual.get("viewBox"))


@pytest.mark.parametrize(
    ("draw", "error"),
    [
        (lambda: svg(six.Rules()), "the subject must be a state"),
        (lambda: svg(Record(six.Rules())), r"record\.final"),
        (lambda: svg(GRID, coordinates=True), "coordinates must be"),
        (lambda: svg(GRID, width=0), "width must be"),
        (lambda: svg(GRID, caption=3), "caption must be"),
        (lambda: svg(GRID, moves=True), "moves must be"),
        (lambda: svg(GRID, cells="z9"), "no cell is named 'z9'"),
        (lambda: svg(GRID, path=[Hex(0, 0)]), "is not a cell"),
        (lambda: Picture(GRID, [Piece(Square(9, 9), 0)]), "a Piece's cell must be"),
        (lambda: Picture(GRID, [Line([A1, "b1"])]), "a Line's cell must be"),
        (lambda: Picture(GRID, [Piece(A1, 0, facing=Hex(0, 1))]), "facing must be"),
        (lambda: Picture(GRID, [Piece(A1, 0, facing=A1)]), "facing must be"),
        (lambda: Picture(GRID, [A1]), "each of the items"),
        (lambda: Picture(GRID, players="xo"), "players must be"),
        (lambda: Picture(None), "grid must be"),
        (lambda: Picture(None, [Piece(A1, 0)], areas=[HAND]), "grid must be"),
        (lambda: Picture(areas=[Card("K")]), "each of the areas"),
        (lambda: Picture(GRID, areas=[Area("", [Card("K", name="A1")])]), "a thing's name"),
        (lambda: svg(Picture(areas=[HAND]), cells="ace"), "the name of a thing"),
        (lambda: svg(GRID, bottom="south"), "bottom must be"),
        (lambda: Area("Hand", ["K"]), "each of the things"),
        (lambda: Card("K", name="two words"), "name must be one word"),
        (lambda: Card(None, values={"speed": 3}), "a hidden card's"),
        (lambda: Card("K", values=[3]), "values must be"),
        (lambda: Card(7), "text must be"),
        (lambda: Piece(A1, 0, height=0), "height must be"),
        (lambda: Piece(A1, -1), "player must be"),
        (lambda: Tile(A1, "lava"), "kind must be"),
        (lambda: Label(A1, 7), "text must be"),
    ],
)
def test_bad_input_is_named(draw, error):
    with pytest.raises(BoardRulesError, match=error):
        draw()


def test_text_that_is_no_move_and_a_picture_that_is_none_are_refused():
    with pytest.raises(NotationError):
        svg(tortuga.Rules().start(), last_move="?")

    @attrs.frozen
    class Forgetful(Tally):
        def picture(self):
            pass

    with pytest.raises(FieldError, match=r"picture\(\) must be a Picture"):
        svg(Forgetful(Counting(), 0, None))


MILL = Graph([("a", "b"), ("b", "c"), ("a", "c")], {"a": (0, 0), "b": (1, 0), "c": (2, 0)})


def targets(drawn):
    """Map each cell's name to the middle of the element that covers it."""
    found = {}
    for element in parse(drawn).iter():
        if "data-cell" in element.attrib:
            numbers = list(map(float, re.findall(r"-?[\d.]+", element.get("d"))))
            assert element.get("data-cell") not in found
            found[element.get("data-cell")] = fmean(numbers[::2]), fmean(numbers[1::2])
    return found


@pytest.mark.parametrize(
    "board", [GRID.renamed({A1: '"><b'}), HexGrid.triangle(3), MILL, GRID.wrapped()], ids=repr
)
def test_each_cell_has_one_target_for_clicks_which_turns_with_the_board(board):
    upright, flipped = targets(svg(board)), targets(svg(board, flipped=True))
    width, height = board.extent(size=54)
    assert list(upright) == list(flipped) == list(map(board.name, board))
    for name, (x, y) in upright.items():
        assert board.name(board.cell_at(x, y, size=54)) == name
        assert flipped[name] == pytest.approx((width - x, height - y), abs=0.02)


def test_a_flipped_board_turns_its_pieces_and_coordinates_but_not_its_text():
    drawn = svg(Picture(GRID, [Piece(A1, 0, facing=Square(1, 0))]), flipped=True)
    places = {text: (x, y) for text, x, y in signs(drawn)}
    assert places["a"][0] > places["c"][0]
    assert places["2"][1] > places["1"][1]
    assert re.findall(r"rotate\((\d+)", drawn) == ["270"]


def test_crossings_have_a_line_between_each_two_neighbours_and_chequers_alternate():
    [lines] = having(svg(Picture(GRID, style="crossings")), stroke=_paints.RIM)
    assert lines.get("d").count("M") == 7
    [dark] = having(svg(Picture(GRID, style="chequered")), fill=_paints.SHADES[0])
    assert (dark.get("d").count("M"), dark.get("d")[:6]) == (3, "M54 54")
    with pytest.raises(FieldError, match="style"):
        Picture(MILL, style="chequered")


def test_a_link_bends_round_a_point_that_is_in_its_way():
    [lines] = having(svg(MILL), stroke=_paints.RIM)
    assert re.sub("[^A-Z]", "", lines.get("d")) == "MLMCML"


def test_a_last_move_may_be_a_cells_name_in_a_game_whose_moves_are_not_cells():
    state = nine_mens_morris.Rules().start().play("d5")
    assert svg(state, last_move="d5") == svg(state, last_move=(Point("d5"),)) != svg(state)


def test_a_note_may_have_several_lines():
    drawn = svg(Picture(GRID, [Label(A1, "Tyr", note="magic 7\nswap\nwall")]), coordinates="none")
    texts, _, heights = zip(*signs(drawn), strict=True)
    assert (texts, heights) == (("Tyr", "magic 7", "swap", "wall"), tuple(sorted(set(heights))))


@pytest.mark.parametrize(
    ("options", "caption"),
    [
        ({}, "A draw (end)"),
        ({"winners": (0, 2)}, "Player 0 and Player 2 win (end)"),
        ({"winners": (0, 1, 2)}, "All win (end)"),
        ({"winners": ()}, "All lose (end)"),
        (
            {"winners": [1], "payoffs": (-1, 3, -2)},
            "Player 1 wins (end)\nPayoffs: Player 0 -1, Player 1 3, Player 2 -2",
        ),
    ],
)
def test_a_caption_tells_a_team_from_a_draw_and_gives_the_payoffs(options, caption):
    outcome = Outcome(None, (0, 0, 0), "end", **options)
    rules = SimpleNamespace(players=3)
    state = SimpleNamespace(rules=rules, to_move=None, outcome=outcome, legal_moves=tuple)
    assert parse(svg(state))[0].text == caption


def test_cairosvg_draws_the_board():
    try:
        import cairosvg
    except OSError:
        pytest.skip("the Cairo library is not installed")
    image = Image.open(io.BytesIO(cairosvg.svg2png(svg(Picture(GRID, [Piece(A1, 0)])).encode())))
    colours = {
        "#{:02x}{:02x}{:02x}".format(*rgb): n for n, rgb in image.convert("RGB").getcolors(10**5)
    }
    assert colours[_paints.BOARD] > 10_000
    assert colours[_paints.ink_of(0, ()).fill] > 800


def test_an_extra_move_is_drawn_as_the_last_one_though_it_is_no_longer_offered():
    class Lift(HouseRule):
        def extra_moves(self, state):
            return {"lift:a1": state.rules.start()} if state.marks(0) else {}

    state = replay(amend(six.Rules.tic_tac_toe(), Lift()).start(), "a1 lift:a1")
    assert svg(state, last_move="lift:a1") == svg(state, last_move="a1") != svg(state)


def test_a_piece_shows_its_kind_and_a_stack_its_height():
    drawn = svg(Picture(GRID, [Piece(A1, 0, text="K", height=12)]), coordinates="none")
    assert words(drawn) == ["K", "12"]
    assert parse(drawn).find("desc").text == "Player 0, K, 12 high: a1."
    assert [group.get("transform") for group in having(drawn, data_at="a1")] == [None]
    stacks = [svg(Picture(GRID, [Piece(A1, 0, height=height)])) for height in (1, 2, 3)]
    assert [len(list(having(each, data_at="a1")[0].iter("path"))) for each in stacks] == [1, 2, 3]


def test_named_things_are_cells_with_a_board_or_without():
    for picture in Picture(areas=[HAND]), Picture(GRID, areas=[HAND]):
        assert picture.find("king") == picture.find(Point("king")) == Point("king")
        assert picture.name(picture.find(3)) == "3"
        assert picture.find("queen") is picture.find("") is None
        assert list(targets(svg(picture)))[-2:] == ["king", "3"]
        assert having(svg(picture), data_cell="king", aria_label="Hand: K")
        assert having(svg(picture, cells="king"), stroke=_paints.CHOSEN)
        assert having(svg(picture, moves="king"), stroke=_paints.POSSIBLE)


def test_a_last_move_from_a_hand_is_marked_on_the_board_though_its_card_has_gone():
    picture = Picture(GRID, areas=[HAND])
    assert svg(picture, last_move=(Point("gone"), A1)) == svg(picture, last_move=A1) != svg(picture)


def test_a_hidden_card_shows_its_back_and_a_screen_reader_is_told_what_is_shown():
    drawn = svg(Picture(areas=[HAND, Area("Pile")]))
    assert len(having(drawn, fill=_paints.CARD_BACK)) == 1
    assert parse(drawn).find("desc").text == "Hand: K, a hidden card, a die showing 3. Pile: empty."


def test_a_large_card_shows_its_values_and_grows_to_hold_them():
    def drawn(count):
        card = Card("Odin", note="a god", values={f"v{n}": n for n in range(count)})
        return svg(Picture(areas=[Area("", [card])]))

    assert words(drawn(2)) == ["Odin", "v0", "0", "v1", "1", "a god"]
    *_, (_, _, lowest, _) = writing(tall := parse(drawn(20)))
    assert lowest < float(tall.get("height")) - 20


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_of_six_has_pips_and_another_a_number(face):
    assert len(list(parse(svg(Picture(areas=[Area("", [Die(face)])]))).iter("circle"))) == face
    assert words(svg(Picture(areas=[Area("", [Die(face, sides=8)])]))) == [str(face), "d8"]


def test_a_long_hand_wraps_and_no_cards_overlap():
    drawn = parse(svg(Picture(areas=[Area("", [Card(str(n)) for n in range(52)])])))
    spots = [(x, y) for _, x, y, _ in writing(drawn)]
    assert float(drawn.get("width")) < 460
    assert min(math.dist(a, b) for a in spots for b in spots if a is not b) > 44


def test_rows_of_areas_stand_round_the_board_and_a_seats_own_can_be_put_lowest():
    areas = [Area("mine", player=0), Area("theirs", player=1, row=-1), Area("side", row=0)]

    def places(**options):
        drawn = parse(svg(Picture(GRID, [Label(A1, "A")], areas=areas), **options))
        return {text: (x, y) for text, x, y, _ in writing(drawn)}

    usual = places()
    assert usual["theirs"][1] < usual["A"][1] < usual["mine"][1]
    assert usual["side"][0] > usual["c"][0]
    assert places(bottom=0) == usual
    for turned in places(bottom=1), places(flipped=True):
        assert turned["mine"][1] < turned["theirs"][1]


@pytest.mark.parametrize("seat", range(4))
def test_a_seats_home_is_turned_to_the_bottom(seat):
    grid, homes = SquareGrid(5, 3), ["c1", "a2", "c3", "e2"]
    tiles = [Tile(grid.cell(name), "home", player) for player, name in enumerate(homes)]
    places = targets(svg(Picture(grid, tiles), bottom=seat))
    assert places[homes[seat]][1] == max(y for _, y in places.values())
    assert places[homes[seat]][0] == pytest.approx(fmean(x for x, _ in places.values()))


def test_with_no_home_a_seats_pieces_are_turned_to_face_the_top():
    picture = Picture(GRID, [Piece(A1, 0, facing=Square(1, 0))])
    assert "rotate" not in svg(picture, bottom=0)
    assert svg(picture, bottom=1) == svg(picture)


def test_a_reseated_picture_gives_all_that_a_player_has_to_another():
    def picture(seat):
        items = [Piece(A1, seat), Tile(A1, "dead"), Label(A1, "K", card=Card("K", player=seat))]
        return Picture(GRID, items, areas=[Area("", [Die(1, player=seat), Token()], player=seat)])

    assert picture(0).reseated([1, 0]) == picture(1)


def test_a_page_is_told_the_seats_colours_and_where_the_legend_starts():
    root = parse(svg(Picture(GRID, players=["White", "Black"])))
    assert root.get("data-colours").split()[:2] == ["#ffffff", "#2b2b2e"]
    start = float(root.find(".//*[@data-legend]").get("data-legend"))
    assert {text for text, _, y, _ in writing(root) if y > start} == {"White", "Black"}
