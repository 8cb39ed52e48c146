"""Has NumPy and Kaldi write the files of tests/tcl/matrix-files.test, from synthetic numbers.

usage: python3 make.py    (with NumPy, and Kaldi's programs on the PATH)
"""
import os
import subprocess
from pathlib import Path

import numpy as np


def kaldi(command: str, text: str = "") -> str:
    return subprocess.run(command.split(), input=text, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def bracketed(x: np.ndarray) -> str:
    if x.ndim == 1:
        return " [ " + " ".join(map(str, x)) + " ]\n"
    return " [\n" + "\n".join(" ".join(map(str, row)) for row in x) + " ]\n"


def write_numpy() -> None:
    small = np.array([[1, 0, 3], [4, 5, 100]])
    for i, code in enumerate("<f2 >f2 >f4 >f8 |i1 |u1 >i2 <u2 <i4 >u4 >i8 <u8".split()):
        version, order = i % 3 + 1, "CF"[i // 2 % 2]
        with open(f"{i:02}-{code[1:]}-v{version}-{order}.npy", "wb") as file:
            np.lib.format.write_array(file, np.array(small, code, order=order), (version, 0))
    np.save("halves.npy", np.array([-2.5, 2.0**-24, 65504, -np.inf], "f2"))
    np.save("records.npy", np.zeros(2, [("f4", "<f4"), ("b", "<f4")]))


def write_features() -> None:
    x = (np.random.default_rng(1).normal(0, 5, (12, 3)) * 64).round() / 64
    np.save("x.npy", x.astype("f4"))
    archive = "a" + bracketed(x) + "empty [ ]\n" + "short" + bracketed(x[:2])
    kaldi("copy-feats ark:- ark,scp:float.ark,float.scp", archive)
    kaldi("copy-feats ark:- ark,t:text.ark", archive)
    for method, coding in ((2, "CM"), (3, "CM2"), (5, "CM3")):
        # Through a list, as Kaldi cannot read past its own empty compressed matrix.
        places = kaldi(f"copy-feats --compress --compression-method={method}"
                       f" ark:- ark,scp:{coding}.ark,-", archive)
        kaldi(f"copy-feats scp:- ark:{coding}-decoded.ark", places)
    kaldi("copy-vector ark:- ark:vector.ark", "v" + bracketed(x[0]))
    kaldi("copy-feats-to-htk --output-ext=htk --sample-period=250000 ark:-", "x" + bracketed(x))
    kaldi("compute-cmvn-stats ark:- ark:double.mat", "x" + bracketed(x))
    Path("double.mat").write_bytes(Path("double.mat").read_bytes().removeprefix(b"x "))


def write_model() -> None:
    means, variances = np.array([[1, -2, 3], [0, 5, -4]]), np.array([[4, 16, 8], [32, 2, 64]])
    text = ("<DiagGMM> <WEIGHTS>" + bracketed(np.array([0.25, 0.75]))
            + "<MEANS_INVVARS>" + bracketed(means / variances)
            + "<INV_VARS>" + bracketed(1 / variances) + "</DiagGMM> ")
    kaldi("gmm-global-copy - binary.dubm", text)
    kaldi("gmm-global-copy --binary=false - text.dubm", text)


os.chdir(Path(__file__).parent)
write_numpy()
write_features()
write_model()
