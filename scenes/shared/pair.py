"""The data's bell and the policy's, named, with the gap between them."""

from collections.abc import Callable

from manim import LEFT, RIGHT, UP, ValueTracker

from lecturereel.kit.layers import Layer, on
from lecturereel.kit.live import watch
from lecturereel.kit.shapes import Fill, Stroke, cased
from lecturereel.theme import Theme
from scenes.shared.bells import DATA, POLICY, Bells, Hill, bell_tag

_TAG_LIFT, _ARROW_LIFT = UP * 0.3, UP * 0.6


class Pair:
    """Parts that follow the policy's `mean()` and the axis, to be shown one by one.

    Add `bells` to the scene first, so that it has moved before they are drawn. `spanned` grows the arrow.
    """

    def __init__(
        self, theme: Theme, bells: Bells, label: Callable[[str], str], mean: Callable[[], float]
    ) -> None:
        self.spanned = ValueTracker(0)
        self.policy = policy = Hill(theme.q, theme.q_fill)
        self.data = data = on(Layer.OUTLINE, cased(Stroke(theme.p, 5), theme.background))
        self.data_tag = data_tag = bell_tag(theme, label("data"), DATA, theme.p)
        self.policy_tag = policy_tag = bell_tag(theme, label("policy"), POLICY, theme.q)
        self.centre, self.arrow = centre, arrow = Stroke(theme.q, 4), Fill(theme.accent)

        def axis() -> tuple[object, ...]:
            return bells.area, bells.low, bells.high

        def moving() -> tuple[object, ...]:
            return mean(), self.spanned.get_value(), *axis()

        def span(gap: float, share: float, *_: object) -> None:
            arrow.arrows(bells.peak(0) + _ARROW_LIFT, bells.peak(gap * share) + _ARROW_LIFT, 0.045)

        watch(data, axis, lambda *_: bells.outline(data, 0))
        watch(data_tag, axis, lambda *_: bells.place_tag(data_tag, 0, LEFT).shift(_TAG_LIFT))
        watch(policy, moving, lambda gap, *_: bells.solid(policy, gap))
        watch(centre, moving, lambda gap, *_: centre.line([bells.point(gap), bells.peak(gap)]))
        watch(
            policy_tag,
            moving,
            lambda gap, *_: bells.place_tag(policy_tag, gap, RIGHT, data_tag.update()).shift(_TAG_LIFT),
        )
        watch(arrow, moving, span)
