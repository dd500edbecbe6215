from decimal import Decimal

from tests.scenes.claims.distributions import station_shares, stations
from tests.scenes.harness import facts_of


def test_shares_are_said_as_typed_and_only_equal_ones_tie():
    for shares in station_shares(2):
        facts = facts_of("radio", stations(shares))
        words, typed = facts.words(), [Decimal(repr(share)) for share in shares]
        for key in ("first", "largest"):
            assert Decimal(words[f"{key}_share"].removesuffix("%")) == 100 * typed[int(words[key].name)] > 0
        largest = [station for station, share in enumerate(typed) if share == max(typed)]
        assert (facts.largest, words["one_largest"]) == (largest, len(largest) == 1)
        assert int(words["largest"].name) in largest


def test_the_counts_are_of_stations_with_a_share():
    for shares in station_shares(3):
        words, on_air = facts_of("radio", stations(shares)).words(), len(shares) - shares.count(0)
        assert (words["stored"], words["several"], words["just_two"]) == (
            str(on_air),
            on_air > 1,
            on_air == 2,
        )
        assert words["all_on_air"] == all(shares)
        assert words["more_ahead"] == any(shares[int(words["first"].name) + 1 :])


def test_the_draws_come_up_about_as_often_as_their_shares():
    for shares in station_shares(4):
        facts = facts_of("radio", stations(shares))
        assert len(facts.draws) == 100
        for station, share in enumerate(shares):
            assert abs(facts.draws.count(station) / 100 - share) <= (0.13 if 0 < share < 1 else 0)
        assert shares[facts.smallest] == min(filter(None, shares))
        assert all(shares[station] for station in facts.prompted)


def test_the_model_takes_its_likeliest_token_each_time():
    for passage in facts_of("radio").passages.values():
        assert passage.tokens == [max(step, key=step.get) for step in passage.steps]
        assert all(0 < sum(step.values()) <= 1 for step in passage.steps)
