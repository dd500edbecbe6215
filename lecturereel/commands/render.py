"""`lecturereel [render]`."""

import time

from lecturereel.build.folder import Changes
from lecturereel.build.manifest import MANIFEST, scene_file
from lecturereel.build.output import write_output
from lecturereel.build.scenes import build_reel
from lecturereel.build.swap import print_moves
from lecturereel.commands.stale_exports import stale_exports
from lecturereel.files import require_writable
from lecturereel.lecture.lecture import Lecture, load_lecture
from lecturereel.lecture.options import Options
from lecturereel.reel import Reel
from lecturereel.running.reads import Disk


def render(options: Options) -> None:
    start = time.monotonic()
    render_lecture(load_lecture(options), start)


def render_lecture(lecture: Lecture, start: float) -> Reel:
    require_writable(lecture.out, "--out")
    reel = build_reel(lecture, lecture.selected, narrated=True)
    _summarise(lecture, reel, write_output(lecture, reel, disk := Disk()), disk, start)
    return reel


def _summarise(lecture: Lecture, reel: Reel, changes: Changes, disk: Disk, start: float) -> None:
    reused = {scene_file(scene.id) for scene in reel.scenes if not scene.rebuilt}
    written = {name: reason for name, reason in changes.written.items() if name != MANIFEST}
    for name, reason in written.items():
        size = (lecture.out / name).stat().st_size
        amount = f"{size / 1e6:.1f} MB" if size >= 1e5 else f"{size / 1e3:.1f} kB"
        print(f"  {name:28} {amount:>9}  {reason}{'; from the cache' if name in reused else ''}")
    print_moves(changes.moves)
    # Reading labels is too slow for a run with nothing to do.
    for name, command in stale_exports(lecture, changes.state, disk, read_labels=bool(written)):
        print(f"  {name:28} is out of date; run: {command}")
    minutes, rest = divmod(round(sum(scene.timeline.duration for scene in reel.scenes)), 60)
    count = len(reel.scenes)
    work = (
        f"drew {count - len(reused)} of {count} scene{'s' * (count > 1)}"
        if written or changes.moves
        else "nothing changed"
    )
    print(f"{lecture.out}: {minutes}:{rest:02} of video; {work}; {time.monotonic() - start:.1f} s.")
