"""`lecturereel [render]`."""

import time

from lecturereel.build.folder import OUTDATED, Changes
from lecturereel.build.manifest import scene_file
from lecturereel.build.output import write_output
from lecturereel.build.scenes import build_reel
from lecturereel.files import require_writable
from lecturereel.lecture.lecture import Lecture, load_lecture
from lecturereel.lecture.options import Options
from lecturereel.reel import Reel


def render(options: Options) -> None:
    start = time.monotonic()
    render_lecture(load_lecture(options), start)


def render_lecture(lecture: Lecture, start: float) -> Reel:
    require_writable(lecture.out, "--out")
    reel = build_reel(lecture, lecture.selected, narrated=True)
    _summarise(lecture, reel, write_output(lecture, reel), time.monotonic() - start)
    return reel


def _summarise(lecture: Lecture, reel: Reel, changes: Changes, seconds: float) -> None:
    reused = {scene_file(scene.id) for scene in reel.scenes if not scene.rebuilt}
    written = {name: reason for name, reason in changes.written.items() if name != "manifest.json"}
    for name, reason in written.items():
        size = (lecture.out / name).stat().st_size
        amount = f"{size / 1e6:.1f} MB" if size >= 1e5 else f"{size / 1e3:.1f} kB"
        print(f"  {name:28} {amount:>9}  {reason}{'; from the cache' if name in reused else ''}")
    for name in changes.set_aside:
        print(f"  {name:28} no longer matches the lecture; moved to {OUTDATED}/")
    minutes, rest = divmod(round(sum(scene.timeline.duration for scene in reel.scenes)), 60)
    count = len(reel.scenes)
    work = f"drew {count - len(reused)} of {count} scene{'s' * (count > 1)}" if written else "nothing changed"
    print(f"{lecture.out}: {minutes}:{rest:02} of video; {work}; {seconds:.1f} s.")
