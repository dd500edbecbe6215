"""`lecturereel lines`."""

from pathlib import Path

from lecturereel.build.job import job_for, spoken_lines
from lecturereel.lecture.lecture import load_lecture
from lecturereel.lecture.options import Options
from lecturereel.speech.recordings import export_lines


def lines(options: Options) -> None:
    lecture = load_lecture(options)
    spoken = spoken_lines(job_for(lecture, scene_id, narrated=False) for scene_id in lecture.selected)
    folder = options.out or Path(f"recordings-{lecture.lang}")
    print(
        f"{export_lines(spoken, folder)}: {len(spoken)} lines. Record them there, then use --voice {folder}."
    )
