"""Races Net against a network's Python pipeline and sherpa-onnx, from audio files to embeddings.

usage: network.py NETWORK.onnx FILE.wav ...

The network needs sherpa-onnx's metadata, and the files must be at 16 kHz. Each side has two
threads, and keeps its best of two turns. Exits with 1 if TclMess is slower than either peer, or if
its embeddings of the same frames have a cosine under 0.999 to the pipeline's.
"""
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import kaldi_native_fbank
import numpy as np
import onnxruntime
import sherpa_onnx
import soundfile
from numpy.typing import NDArray

Floats = NDArray[np.float32]
model, *files = sys.argv[1:]

OURS = """
package require Mess
package require Net
mess threads 2
set files [lassign $argv out margin model]
set network [net load $model]
set start [clock microseconds]
if {$margin < Inf} {
    lassign [mess analyse $files -rate 16000 -analysis {fbank -style kaldi -bands 80}] x speech
    set x [seg select $x [seg smooth $speech -before $margin -after $margin]]
} else {
    set x [form fbank [form read -files $files] -style kaldi -bands 80]
}
set vectors [mx join {*}[net run $network [form meansub $x]]]
puts [expr {([clock microseconds] - $start) / 1e6}]
mx write $vectors $out
"""


def ours(margin: float) -> tuple[float, Floats]:
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/ours.tcl", "w") as script:
            script.write(OURS)
        words = ["tclsh8.6", script.name, f"{folder}/out.npy", str(margin), model, *files]
        return float(subprocess.check_output(words)), np.load(f"{folder}/out.npy")


def pipeline(threads: int) -> Callable[[str], Floats]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(model, options)
    analysis = kaldi_native_fbank.FbankOptions()
    analysis.frame_opts.dither = 0
    analysis.mel_opts.num_bins = 80

    def embed(file: str) -> Floats:
        bank = kaldi_native_fbank.OnlineFbank(analysis)
        bank.accept_waveform(16000, (32768 * soundfile.read(file)[0]).tolist())
        bank.input_finished()
        x = np.stack([bank.get_frame(i) for i in range(bank.num_frames_ready)])
        return session.run(None, {session.get_inputs()[0].name: (x - x.mean(0))[None]})[0][0]
    return embed


def sherpa(threads: int) -> Callable[[str], Floats]:
    extractor = sherpa_onnx.SpeakerEmbeddingExtractor(
        sherpa_onnx.SpeakerEmbeddingExtractorConfig(model=model, num_threads=threads))

    def embed(file: str) -> Floats:
        stream = extractor.create_stream()
        stream.accept_waveform(16000, soundfile.read(file, dtype="float32")[0])
        stream.input_finished()
        return np.array(extractor.compute(stream), np.float32)
    return embed


def timed(embed: Callable[[str], Floats], workers: int) -> tuple[float, Floats]:
    start = time.perf_counter()
    with ThreadPoolExecutor(workers) as pool:
        vectors = np.stack(list(pool.map(embed, files)))
    return time.perf_counter() - start, vectors


sides: dict[str, Callable[[], tuple[float, Floats]]] = {
    "TclMess": lambda: ours(1),
    "TclMess, every frame": lambda: ours(np.inf),
    "TclMess, margin 0.1": lambda: ours(0.1),
    "pipeline": lambda: timed(pipeline(2), 1),
    "pipeline, a file to each thread": lambda: timed(pipeline(1), 2),
    "sherpa-onnx": lambda: timed(sherpa(2), 1),
}
turns = [{name: side() for name, side in sides.items()} for _ in range(2)]
best = {name: min(turn[name][0] for turn in turns) for name in sides}
audio = sum(soundfile.info(file).duration for file in files)
for name, seconds in best.items():
    print(f"{name:32} {audio / seconds:6.1f} s of audio a second, {seconds / best['TclMess']:.2f}")

a, b = turns[0]["TclMess, every frame"][1], turns[0]["pipeline"][1]
least = np.min(np.sum(a * b, 1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1))
print(f"least cosine to the pipeline's embeddings: {least:.7f}")
sys.exit(int(least < 0.999 or best["TclMess"] > min(best["pipeline"], best["sherpa-onnx"])))
