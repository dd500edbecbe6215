"""`lecturereel slides --update`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from lecturereel.commands.clips import narration_of, store_of
from lecturereel.commands.remake import remake
from lecturereel.errors import InputError
from lecturereel.export.changes import described
from lecturereel.export.label import Narration, Variant
from lecturereel.export.update import Update, place_of, update_deck
from lecturereel.files import require_writable
from lecturereel.lecture.lecture import Lecture


def update_command(lecture: Lecture, deck: Path, dry_run: bool) -> None:
    if deck.is_file() and not dry_run:
        require_writable(deck.resolve().parent, "--update")
    planner = partial(remake, lecture, partial(_switched, lecture))
    update = update_deck(deck, planner, store_of(lecture), lecture.named, dry_run)
    for line in _report(update):
        print(line)
    if update.backup:
        print(f"{deck}: updated. The deck as it was: {update.backup}")
    elif update.changes:
        print(f"{deck}: not changed, because of --dry-run.")
    else:
        print(f"{deck}: {'not changed' if update.remarks else 'up to date'}.")


def _report(update: Update) -> list[str]:
    entries = [
        *((change.slide, described(change.old, change.new)) for change in update.changes),
        *update.remarks,
        *((slide, f"check the {', the '.join(things)}.") for slide, things in update.to_check.items()),
    ]
    lines = [f"  {place_of(slide)}: {text}" for slide, text in sorted(entries, key=lambda entry: entry[0])]
    if update.to_check:
        lines.append("What is listed to check is your own and stays, but may not fit the new clips.")
    if any(change.old.provenance is None for change in update.changes):
        lines.append(
            "Clips of version 0.1 do not know their values, and take this run's. If you made one with --set "
            "or another lecture file, update its scene again with that option. The backup has the old clip."
        )
    return lines


def _switched(lecture: Lecture, old: Variant) -> Variant:
    """A clip keeps its variant, except in what this command line names."""
    options = lecture.options

    def is_named(option: str) -> bool:
        return getattr(options, option) is not None or option in lecture.assigned.get("lecture", {})

    now = {"lang": lecture.lang, "theme": lecture.theme.name, "quality": lecture.quality.name}
    new = old.model_copy(update={option: value for option, value in now.items() if is_named(option)})
    if old.narration is None:
        return new
    spoken = narration_of(replace(lecture, lang=new.lang))
    if is_named("voice") or options.voice_command:
        voice = spoken.voice
    elif (voice := old.narration.voice) not in ("none", spoken.voice):
        raise InputError(
            "The deck holds a narrated clip whose voice this run does not have, and was left "
            "as it is. Name it again with --voice or --voice-command, or use --voice none."
        )
    captions = (spoken if is_named("captions") else old.narration).captions
    return new.model_copy(update={"narration": Narration(voice=voice, captions=captions)})
