from tests.scenes.claims.distributions import end_pairs, entropy, exact, orders, scaled
from tests.scenes.harness import facts_of


def test_widening_and_narrowing_rest_on_the_exact_entropies():
    for start, end in end_pairs(0):
        words = facts_of("or_and", {"geodesics": {"start": start, "end": end}}).words()
        a, b = exact(start), exact(end)
        mixture, product = (
            scaled(list(map(join, a, b))) for join in (lambda x, y: x + y, lambda x, y: x * y)
        )
        narrower, wider = sorted([entropy(a), entropy(b)])
        assert words["or_widens"] in {sign > 0 for sign in orders(entropy(mixture), wider)}, (start, end)
        claimed = -1 if words["and_narrows"] else 0 if words["and_ties"] else 1
        assert claimed in orders(entropy(product), narrower), (start, end)
        peaks = [genre for genre in range(3) if 0 in orders(product[genre], max(product))]
        assert words["both_allow_peak"] in {min(start[genre], end[genre]) > 0.05 for genre in peaks}


def test_the_verdict_counts_the_answers_that_are_shown():
    for seed in [*range(100), 147054, 2**32]:
        facts = facts_of("or_and", {"or_and": {"seed": seed}})
        words, good = facts.words(), sum(answer in ("number", "sentence") for answer in facts.answers)
        assert (words["good"], words["any_good"]) == (str(good), good > 0)
        assert words["good_are"] == (["few"] * 6 + ["most"] * 4 + ["all"])[good]
        assert words["any_rude"] == (facts.answers.count("rude") > 0)
        assert int(words["good_after"]) >= good
