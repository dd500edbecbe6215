"""Puts new clips into a deck, and brings their posters, words and timing in line with them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from io import BytesIO

from lecturereel.export.clip import Clip
from lecturereel.export.clip_store import ClipStore
from lecturereel.export.label import Label
from lecturereel.export.package import Package
from lecturereel.export.slide import Picture, Slide


@dataclass(frozen=True)
class DeckEditor:
    package: Package
    store: ClipStore
    labels: Mapping[str, Label]
    """By part, as they were before the update."""
    outdated: Mapping[str, Clip]

    def replace_media(self, videos: list[Picture], shown: Collection[str]) -> None:
        """`shown` are the parts that are more than a poster."""
        for part, content in zip(self.outdated, self.store.clips(self.outdated.values()), strict=True):
            self.package.put(part, content)
        # Programs make one part of pictures that look alike, and those may now have to part ways.
        sharing: dict[str, list[tuple[Picture, Clip | None]]] = defaultdict(list)
        for video in videos:
            if video.image:
                sharing[video.image].append((video, self._new_poster(video)))
        self.store.clips([poster for users in sharing.values() for _, poster in users if poster])
        for image, users in sharing.items():
            self._replace_posters(image, users, image in self.labels and image not in shown)

    def refresh(self, slide: Slide) -> list[str]:
        """Returns what is the lecturer's own, and may not fit the slide's new clips."""
        parts = [part for part in slide.media() if part in self.labels]
        if not (changed := [part for part in dict.fromkeys(parts) if self._looks_different(part)]):
            return []
        for part in changed:
            slide.refresh_words(self.labels[part].words, self.outdated[part].words)
        now = (self.outdated[part].label if part in changed else self.labels[part] for part in parts)
        ours = {words for label in now for words in label.words.values()}
        own = slide.own_words(ours)
        for picture in slide.pictures():
            if (part := picture.video or picture.image) not in changed:
                continue
            clip = self.outdated[part]
            picture.refresh_alt(self.labels[part].words, clip.words)
            own += picture.own_settings(ours)
            if clip.format != "png":
                old, new = _length(self.package.read(part)), _length(self.store.clip(clip))
                picture.retime(old, new)
                if old != new and slide.advances_by_itself:
                    own.append(f"timed advance (the clip lasted {old / 1000:g} s, now {new / 1000:g} s)")
        return list(dict.fromkeys(own))

    def _looks_different(self, part: str) -> bool:
        return part in self.outdated and not self.outdated[part].label.looks_like(self.labels[part])

    def _new_poster(self, video: Picture) -> Clip | None:
        """None if the old one stays. The last frame may hold an answer, so no waiting video gets it."""
        clip, old = self.outdated.get(video.video), self.labels.get(video.image)
        if clip is None or not (old or self._looks_different(video.video)):
            return None
        return replace(clip.still, frame=old.frame if old and video.starts_by_itself else "first")

    def _replace_posters(
        self, image: str, users: list[tuple[Picture, Clip | None]], may_overwrite: bool
    ) -> None:
        stamps = {poster and poster.label.stamp() for _, poster in users}
        if (first := users[0][1]) and len(stamps) == 1 and may_overwrite:
            self.package.put(image, self.store.clip(first))
            return
        for video, poster in users:
            if poster:
                video.set_poster(self.store.clip(poster))
            elif image in self.outdated:
                video.set_poster(self.package.read(image))


def _length(video: bytes) -> int:
    """In milliseconds."""
    import av

    with av.open(BytesIO(video), "r") as container:
        return round((container.duration or 0) * 1000 / av.time_base)
