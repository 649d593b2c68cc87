"""Tables that are numbered, headed, encoded or left blank in other ways than the English one."""

import warnings

import pytest

from boardrules.games.conect_go import Card, Deck, Plan, PlanEntry, TableError, TableWarning

QUARTET = "Otter,A,{},4,2,8\nBoar,A,{},8,9,3\nCrow,B,{},2,1,9\nElk,B,{},6,10,5"


@pytest.mark.parametrize(
    ("heading", "numbers"),
    [
        *[(word, "1212") for word in ("number", "szereg", "編號")],
        *[(word, "2141") for word in ("Number", "Número", "numéro", "Nummer", "Kartennummer")],
        *[(word, "2141") for word in ("card no", "Número de carta", "Номер", "index")],
        *[(word, "2141") for word in ("Nº de carta", "№", "Numero carta", "Nr. karty", "αριθμός")],
    ],
)
def test_the_numbers_of_a_pack_do_not_fight(saved, heading, numbers):
    path = saved(f"name,letter,{heading},bite,bulk,speed\n" + QUARTET.format(*numbers))
    with pytest.warns(TableWarning, match=f"^[^;]*'{heading}' is left out as ids[^;]*$"):
        assert Deck.read(path).attributes == ("bite", "bulk", "speed")
    assert Deck.read(path, attributes=["bite", "bulk", "speed", heading]).cards[1].values[3] < 3


def test_a_number_that_is_needed_fights_with_a_warning_and_a_count_in_silence(saved):
    rows = "Otter,1,2,8\nBoar,2,9,3\nCrow,1,1,9"
    with pytest.warns(TableWarning, match="'number' serves as power"):
        Deck.read(saved(f"name,number,bulk,speed\n{rows}"))
    path = saved("name,letter,Número de patas,bite,bulk,speed\n" + QUARTET.format(4, 4, 2, 4))
    assert len(Deck.read(path).attributes) == 4


def test_baraja_is_the_suit_and_a_role_against_the_original_is_warned_of(saved):
    path = saved("Nombre;Baraja;Fuerza;Destreza;Habilidad\nOso;Bosque;8;3;5")
    with pytest.warns(TableWarning, match="^[^;]*'Destreza' serves as body[^;]*$"):
        deck = Deck.read(path)
    assert deck.cards == (Card("Oso", [8, 3, 5], suit="Bosque"),)
    assert Deck.read(path, combat=["Fuerza", "Habilidad", "Destreza"]).combat[2] == "Destreza"
    deck.write_csv(path)
    assert Deck.read(path) == deck


@pytest.mark.parametrize(
    ("headings", "remark"),
    [
        ("Peso (kg),Magia,Aptitud", "'Peso .kg.' serves as power"),
        ("Poder,TAMANO,Constitución", "'Constitución' serves as agility"),
        ("strength,dexterity,skill", "'dexterity' serves as body"),
    ],
)
def test_each_role_of_the_original_is_known(saved, headings, remark):
    with pytest.warns(TableWarning, match=f"^[^;]*{remark}[^;]*$"):
        Deck.read(saved(f"name,{headings}\nOso,8,3,5"))


def test_deck_may_also_head_the_names_or_an_attribute(saved):
    assert Deck.read(saved("Deck,a,b,c\nOso,8,3,5")).cards == (Card("Oso", [8, 3, 5]),)
    assert Deck.read(saved("Ship,Deck,b,c\nOso,8,3,5")).cards == (Card("Oso", [8, 3, 5]),)


def test_a_plan_in_the_words_of_the_original_is_read(saved):
    text = (
        "Casilla;Carta ocupante;¿En diagonal?;Mostrar carta;Tipo de enfrentamiento;Atributo;"
        "Dificultad;Premio o castigo;Puntos;Disputable;A distancia;Notas\n"
        "e5;Fenrir;sí;no;Reto;Magia;7;dificultad;2;sí;sí;la guarida\n"
        "a1;;;;combate;;;intercambio;;;;\nb1;;;;;;;ninguno;;;;\n"
    )
    english = (
        "cell,card,diagonal,shown,encounter,attribute,difficulty,stake,amount,contestable,remote\n"
        "e5,Fenrir,yes,no,challenge,magic,7,difficulty,2,yes,yes\na1,,,,combat,,,swap\nb1,,,,,,,none"
    )
    assert Plan.read(saved(text), deck=Deck.norse()) == Plan.read(saved(english))
    short = Plan.read(saved("Casilla;Carta;Enfrentamiento\ne5;Fenrir;reto"))
    assert short == Plan([PlanEntry("e5", card="Fenrir", encounter="challenge")])


def test_a_spanish_plan_keeps_its_own_words_in_errors_and_attributes(saved):
    with pytest.raises(TableError, match="line 2, column 'Dificultad': "):
        Plan.read(saved("Casilla;Dificultad\ne5;11"))
    deck = Deck(["Magia", "magic", "c"], [Card("Oso", [8, 3, 5])])
    assert Plan.read(saved("Casilla;Atributo\ne5;magia"), deck=deck).entries[0].attribute == "Magia"


def test_an_x_that_may_be_the_originals_ban_on_diagonals_is_warned_of(saved):
    with pytest.warns(TableWarning, match="line 2, 'e5', has an x that is read as allowing"):
        assert Plan.read(saved("Casilla;Diagonal\ne5;X")).entries[0].diagonal


@pytest.mark.parametrize(
    "cell",
    [
        *["unk", "UNK.", "desconocido", "#¡DIV/0!", "#¿NOMBRE?", "#NV", "#N/D", "#N/B", "#WERT!"],
        *["#ЗНАЧ!", "#Н/Д", "#SAYI/0!", "#SPILL!", "Err:502", "###"],
        *["#YOK", "#HIÁNYZIK", "#NON.DISP", "Fehler:502", "Err :502", "Ошибка:502"],
    ],
)
def test_any_spreadsheets_error_value_is_a_blank(saved, cell):
    path = saved(f"name,a,b,c\nOtter,4,{cell},8\nBoar,8,9,3")
    assert Deck.read(path, missing="lowest").cards[0] == Card("Otter", [4, 1, 8])
    with pytest.raises(TableError, match=r"line 2, column 'b': .*missing=\"lowest\""):
        Deck.read(path)
    deck = Deck(["a", "b", "c"], [Card(cell, [1, 2, 3], suit=cell)])
    deck.write_csv(path)
    assert Deck.read(path) == deck


@pytest.mark.parametrize(
    "rows", ["Otter,4,2,8\nBoar,8,9,3", "Otter,1990,1850,2001\nBoar,2000,1999,1900"]
)
def test_a_table_without_headings_is_not_made_to_lose_a_card(saved, rows):
    with pytest.raises(TableError, match=r"line 1: .*header_line=0 if the table has no headings"):
        Deck.read(saved(rows), scale=True)
    deck = Deck.read_csv(saved(rows), header_line=0, scale=True)
    assert (deck.attributes, len(deck.cards)) == (("2", "3", "4"), 2)


def test_columns_without_headings_go_by_their_place(saved):
    path = saved("River,Otter,4,2,8\nWood,Boar,8,9,3\nWood,Elk,6,77,5")
    options = {"header_line": 0, "suit": "1", "name": "2"}
    with pytest.raises(TableError, match="line 3, column '4': '77'"):
        Deck.read(path, **options)
    deck = Deck.read(path, **options, scale=True, lower_is_better=["5"])
    assert deck.cards[0] == Card("Otter", [1, 1, 1], suit="River")
    with pytest.raises(TableError, match=r"line 3, column '5': '5' is past the end.*double quotes"):
        Deck.read(saved("Otter,4,2,8\nBoar,8,9,3\nElk,1,200,6,5"), header_line=0, missing="lowest")


@pytest.mark.parametrize(
    "text",
    [
        "letter,name,xx,a,b,c\nA,Otter,1,4,2,8\nA,Boar,2,8,9,3\nB,Crow,1,2,1,9\nB,Elk,2,6,10,5",
        "xx,letter,name,a,b,c\n1,A,Otter,4,2,8\n2,A,Boar,8,9,3\n1,B,Crow,2,1,9\n2,B,Elk,6,10,5",
        "name,letter,xx,a,b,c\n" + QUARTET.format(2, 1, 1, 2),
    ],
)
def test_the_numbers_of_a_pack_are_found_in_any_order_of_rows_and_columns(saved, text):
    with pytest.warns(TableWarning, match="'xx' is left out as ids"):
        assert Deck.read(saved(text)).attributes == ("a", "b", "c")


def test_a_value_that_looks_like_numbering_is_kept(saved):
    def read(headings):
        return Deck.read(saved(f"name,{headings},b,c,d\n" + QUARTET.format(1, 2, 1, 2))).attributes

    with pytest.warns(TableWarning, match="'bite' is kept, but may only number"):
        assert read("suit,bite") == ("bite", "b", "c", "d")
    assert read("letter,Fuerza") == ("Fuerza", "b", "c", "d")
    assert Deck.read(saved("name,Code,b,c,d\nAda,9,1,2,3\nBo,4,3,2,1")).attributes[0] == "Code"


def test_baraja_is_the_suit_among_numbers_too(saved):
    deck = Deck.read(saved("Nombre;Baraja;a;b;c\nOso;1;8;3;5\nPez;2;1;2;3"))
    assert deck.cards[1] == Card("Pez", [1, 2, 3], suit="2")
    deck = Deck.read(saved("Nombre;Baraja;a;b;c\n911;Coches;8;3;5"))
    assert deck.cards == (Card("911", [8, 3, 5], suit="Coches"),)


@pytest.mark.parametrize(
    ("rows", "remark"),
    [
        ("#¡REF!;Río;1;2;3\nOso;Bosque;4;5;6", "line 2 keeps the error value '#¡REF!'"),
        ("Pez;Río;1;2;3\nOso;#N/A;4;5;6", "line 3 keeps the error value '#N/A'"),
        ("Pez;Río;1;2;3\nRana;;1;2;3\nOso;Bosque;4;5;6", "line 3, 'Rana', has no suit: a merged"),
    ],
)
def test_a_lost_name_or_suit_is_warned_of_unless_it_was_saved_so(saved, rows, remark):
    with pytest.warns(TableWarning, match=remark):
        deck = Deck.read(path := saved(f"Nombre;Baraja;a;b;c\n{rows}"))
    deck.write_csv(path)
    assert Deck.read(path) == deck


@pytest.mark.parametrize("first", ["Otter,?,n/a,8", "Otter,unk,#NV,-", "Otter,?,?,8\nElk,-,?,unk"])
def test_a_first_card_with_missing_values_is_not_taken_for_the_headings(saved, first):
    rows = f"{first}\nBoar,8,9,3\nCrow,2,1,9"
    with pytest.raises(TableError, match=r"line 1: .*header_line=0"):
        Deck.read(saved(rows), missing="lowest")
    with warnings.catch_warnings(action="ignore"):  # A card may have no value at all.
        assert Deck.read(saved(f"beast,a,b,c\n{rows}"), missing="lowest").cards[0].name == "Otter"


def test_a_plan_may_quote_the_original_in_full(saved):
    text = (
        "Casilla;Poder ser atacada en diagonal o no;Poder mostrarse la carta al momento de "
        "elegirla;Tipo de enfrentamiento entre cartas;Atributo del reto;Premios o castigos\n"
        "e5;sí;no;reto;Magia;Ganar o perder un turno\ne6;;;;;Ganar una casilla y su carta ocupante"
    )
    english = "cell,diagonal,shown,encounter,attribute,stake\ne5,y,n,challenge,Magia,6\ne6,,,,,3"
    assert Plan.read(saved(text)) == Plan.read(saved(english))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Casilla;Enfrentamento\ne5;reto", "did you mean 'enfrentamiento'"),
        ("Casilla;Enfrentamiento\ne5;duelo", "combate, reto"),
        ("Casilla;No atacable en diagonal\ne5;sí", "no such column"),
    ],
)
def test_a_mistake_in_a_spanish_plan_is_answered_with_spanish_words(saved, text, message):
    with pytest.raises(TableError, match=message):
        Plan.read(saved(text))
