"""`lecturereel lines`."""

from argparse import Namespace
from pathlib import Path

from lecturereel.build.job import job_for, spoken_lines
from lecturereel.lecture.lecture import load_lecture
from lecturereel.speech.recordings import export_lines


def lines(arguments: Namespace) -> None:
    lecture = load_lecture(arguments)
    spoken = spoken_lines(job_for(lecture, scene_id, narrated=False) for scene_id in lecture.selected)
    folder = arguments.out or Path(f"recordings-{lecture.lang}")
    print(
        f"{export_lines(spoken, folder)}: {len(spoken)} lines. Record them there, then use --voice {folder}."
    )
