"""The base of this lecture's scenes."""

from lecturereel.kit.scene import FactsT, LectureScene


class StoryScene(LectureScene[FactsT]):
    reading_lead = 0.8
