"""Transcribes clips for speech.py, inside the environment that speech.py makes for Whisper.

python speech_whisper.py MODEL CLIPS.npz prints a JSON list with the text of each 16 kHz clip.
"""

import json
import os
import sys
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["OMP_WAIT_POLICY"] = "passive"

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer

BATCH = 8


def converted(model: str) -> Path:
    """The model with 8-bit weights, made on first use."""
    folder = Path(sys.prefix, model.replace("/", "--"))
    if not (folder / "tokenizer.json").exists():
        from ctranslate2.converters import TransformersConverter

        TransformersConverter(model, copy_files=["tokenizer.json"]).convert(
            folder, quantization="int8", force=True
        )
    return folder


def main(model: str, clips_file: str) -> None:
    whisper = WhisperModel(str(converted(model)), "cpu", compute_type="int8", cpu_threads=os.cpu_count() or 1)
    tokenizer = Tokenizer(whisper.hf_tokenizer, whisper.model.is_multilingual, "transcribe", "en")
    # Greedy, and with no prompt: Whisper is told nothing of what it should hear.
    start = [*tokenizer.sot_sequence, tokenizer.no_timestamps]
    with np.load(clips_file) as clips:
        features = [pad_or_trim(whisper.feature_extractor(clip)) for clip in clips.values()]
    texts = []
    for first in range(0, len(features), BATCH):
        batch = np.stack(features[first : first + BATCH])
        results = whisper.model.generate(whisper.encode(batch), [start] * len(batch), beam_size=1)
        texts += [tokenizer.decode(result.sequences_ids[0]).strip() for result in results]
    print(json.dumps(texts))


if __name__ == "__main__":
    main(*sys.argv[1:])
