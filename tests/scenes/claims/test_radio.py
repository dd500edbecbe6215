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
