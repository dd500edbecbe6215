"""What any Scene adds beside its frames: sounds and subcaptions."""

from pathlib import Path
from typing import Any

from manim import Scene
from manim.renderer.cairo_renderer import CairoRenderer
from manim.scene.scene_file_writer import SceneFileWriter
from manim.utils.sounds import get_full_sound_file_path

from lecturereel.errors import InputError
from lecturereel.media.mix import Sound, load_sound
from lecturereel.media.sound import Samples
from lecturereel.render.config import require_supported_config
from lecturereel.script.timeline import Cue


class Recorder(SceneFileWriter):
    """Keeps the sounds, where Manim's writer would mix them with pydub, which can need the ffmpeg program."""

    def init_audio(self) -> None:
        super().init_audio()
        self.sounds: list[Sound] = []
        self._loaded: dict[Path, Samples] = {}

    def add_sound(  # type: ignore[override]  # Manim's **kwargs can hold only gain_to_background
        self,
        sound_file: Any,
        time: float | None = None,
        gain: float | None = None,
        gain_to_background: float | None = None,
    ) -> None:
        folder = self.settings.assets_dir
        try:
            path = get_full_sound_file_path(sound_file, folder)
        except OSError:
            raise InputError(f"add_sound: there is no file {sound_file} in {folder}.") from None
        if time is None:
            time = max((sound.end for sound in self.sounds), default=0)
        if time < 0:
            raise InputError(f"add_sound: time_offset would start {sound_file} before the scene.")
        if path not in self._loaded:
            self._loaded[path] = load_sound(path)
        self.sounds.append(Sound(self._loaded[path], time, gain or 0, gain_to_background or 0))

    def add_audio_segment(self, *_: Any, **__: Any) -> None:
        raise InputError("add_audio_segment is not supported. Save the sound to a file, and use add_sound.")


class RecordingRenderer(CairoRenderer):
    """The base of our renderers."""

    def __init__(self) -> None:
        super().__init__(file_writer_class=Recorder)

    def init_scene(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        require_supported_config()
        # A Scene that is handed a renderer leaves it to pick the camera. Its module may have set the config.
        self.camera = scene.camera_class()
        super().init_scene(scene, *args, **kwargs)

    def hold_still(self, scene: Scene, frames: int) -> None:
        """Show the scene as it stands, with no updater run: the picture that Manim saves as a PNG."""
        raise NotImplementedError

    def scene_finished(self, scene: Scene) -> None:
        require_supported_config()
        super().scene_finished(scene)


def sounds_of(scene: Scene) -> list[Sound]:
    """None under stock Manim, which mixes them itself."""
    writer = scene.renderer.file_writer
    return writer.sounds if isinstance(writer, Recorder) else []


def subcaptions_of(scene: Scene) -> list[Cue]:
    cues = [
        Cue(one.content, max(one.start.total_seconds(), 0), one.end.total_seconds(), subcaption=True)
        for one in scene.renderer.file_writer.subcaptions
    ]
    return [cue for cue in cues if cue.text.strip() and cue.start < cue.end]
