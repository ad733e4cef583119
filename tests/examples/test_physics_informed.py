import physics_informed


def test_the_network_solves_the_heat_equation():
    assert physics_informed.main(steps=1) > 0.3
    assert physics_informed.main(steps=300) < 0.02
