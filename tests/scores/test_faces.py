import random

from companion.scores.faces import ANIMALS, COLOURS, Face
from companion.scores.register import Register


def group_of(size):
    register = Register()
    for number in range(size):
        register = register.with_new_player(f"p{number}", f"Name {number}", 1)
    return register


def test_no_two_at_a_table_look_alike_and_each_keeps_what_is_theirs_alone():
    chance = random.Random(1)
    for _ in range(100):
        register = group_of(40).with_merge("p3", "p30", 2)
        for id in chance.sample(list(register.players), 10):
            animal, colour = chance.choice(ANIMALS), chance.randrange(COLOURS)
            register = register.with_player_changed(id, 3, animal=animal, colour=colour)
        table = chance.sample([*register.players, "stranger"], chance.randint(2, 11))
        faces = register.faces(table)
        assert faces == register.faces(reversed(table))
        for part in (0, 1):
            own, given = ([one[part] for one in some] for some in (map(register.face, table), faces.values()))
            assert len(set(given)) == len(table)
            assert sum(one == other for one, other in zip(own, given, strict=True)) == len(set(own))


def test_a_chosen_animal_goes_before_a_given_one():
    register = group_of(2).with_player_changed("p1", 2, animal="🦊")
    assert register.faces(["p0", "p1"]) == {"p0": Face("🐳", 0), "p1": Face("🦊", 1)}


def test_an_animal_of_a_later_release_is_drawn_as_if_none_were_chosen():
    assert group_of(1).with_player_changed("p0", 2, animal="🦭").face("p0") == Face("🦊", 0)
