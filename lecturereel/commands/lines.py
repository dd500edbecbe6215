"""`lecturereel lines`."""

from pathlib import Path

from lecturereel.build.folder import product_of, publish
from lecturereel.build.job import job_for, scripted_job, spoken_lines
from lecturereel.build.swap import Owner, print_moves
from lecturereel.files import require_writable
from lecturereel.lecture.lecture import load_lecture
from lecturereel.lecture.options import Options
from lecturereel.speech.recordings import LIST_NAME, is_format_1_list, recording_list


def lines(options: Options) -> None:
    lecture = load_lecture(options)
    jobs = [job_for(lecture, scene_id, narrated=False) for scene_id in lecture.selected]
    if not (spoken := spoken_lines(jobs)):
        scripted_job(jobs[0], "lines to record")
    folder = options.out or Path(f"recordings-{lecture.lang}")
    require_writable(folder, "--out")
    table = recording_list(spoken, folder)

    def recognise(path: Path, recorded: Owner | None) -> Owner | None:
        if recorded or not is_format_1_list(old := path.read_bytes()):
            return recorded
        return Owner.OURS if old == table.encode("utf-8") else Owner.UNVERIFIED

    # Without a byte-order mark, Excel reads the file in the system's legacy encoding.
    print_moves(
        publish(folder, {LIST_NAME: product_of(table.encode("utf-8-sig"))}, recognise=recognise).moves
    )
    print(f"{folder / LIST_NAME}: {len(spoken)} lines. Record them there, then use --voice {folder}.")
