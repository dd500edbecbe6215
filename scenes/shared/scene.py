"""The base of this lecture's scenes."""

from lecturereel.kit.scene import FactsT, LectureScene


class HurriedScene(LectureScene[FactsT]):
    """Their motions are written to fit their lines, in either language and with any voice."""

    hurried = True


class StoryScene(LectureScene[FactsT]):
    reading_lead = 0.8
