# Short-term analysis beside Kaldi, reading included, and temporal filters beside SciPy.

# Both sides take the same frames and bands. Kaldi's default dither would only slow it.
proc race_analysis {label rate reach make_files} {
    if {![wanted {*}[lmap verb {fbank mfcc plp} {string cat "form $verb, $label"}]]} return
    set corpus [lindex [::speech::copy] 1]
    set files [eval $make_files]
    write_text $::scratch/some.scp [join [lmap file $files {string cat "u[incr number] " $file}] \n]
    foreach file $files {
        incr frames [::speech::rows [form fbank [form read $file] -style kaldi]]
    }
    foreach verb {fbank mfcc plp} {
        race "form $verb, $label" -per [list $frames frame] \
            "foreach file \$files {form $verb \[form read \$file\] -style kaldi}" Kaldi $reach \
            {kaldi compute-$verb-feats --sample-frequency=$rate --dither=0 scp:$::scratch/some.scp ark:/dev/null}
    }
}

# A file of the corpus's first minute, cut or repeated to that length.
proc speech_file {corpus seconds rate} {
    set minute [form cut [mx join {*}[form read -files [lrange $corpus 0 39]]] -to [expr {min($seconds, 60)}]]
    form write [mx join {*}[lrepeat [expr {max(1, $seconds / 60)}] [form resample $minute $rate]]] $::scratch/one.wav -clip 1
    return $::scratch/one.wav
}

race_analysis "the corpus" 8000 8 {
    lmap file $corpus {
        if {[incr taken] % (1 + [llength $corpus] / 600)} continue
        set file
    }
}
foreach rate {8000 16000 44100} {
    race_analysis "3 s at $rate Hz" $rate - {lrepeat [expr {8000000 / $rate}] [speech_file $corpus 3 $rate]}
    if {$::race::all_shapes || $rate == 16000} {
        race_analysis "1 h at $rate Hz" $rate - {list [speech_file $corpus 3600 $rate]}
    }
}

python {import scipy.signal} SciPy
set taps [form design lowpass -cutoff 10 -taps 101 -rate 100]
share taps
python {taps = taps.astype(np.float32).reshape(-1, 1)}
foreach {bands frames reach} {19 3000 5 19 360000 5 19 300 - 13 3000 - 38 3000 - 60 3000 -} {
    set x [mx random $frames $bands -type float -rate 100]
    share x
    # SciPy pads with zeros where we repeat the end rows, and is quickest along contiguous rows.
    python {across = np.ascontiguousarray(x.T)}
    race "form filter, 101 taps, $frames x $bands" -per [list $frames frame] -flops [expr {2 * 101 * $bands * $frames}] \
        {form filter $x $taps} SciPy $reach {scipy.signal.oaconvolve(across, taps.T, mode='same', axes=1)}
    race "form meansub, $frames x $bands" -per [list $frames frame] -agree 1e-3 {form meansub $x} NumPy - {x - x.mean(0)}
    race "form delta, $frames x $bands" -per [list $frames frame] {form delta $x} \
        SciPy - {scipy.signal.savgol_filter(x, 5, 1, deriv=1, axis=0, mode='nearest')}
}

foreach {seconds rate} {3 8000 3600 8000 60 16000 60 44100} {
    set audio [mx expr {[mx random [expr {$seconds * $rate}] 1 -type float -rate $rate] * 0.1}]
    race "seg detect, $seconds s of noise at $rate Hz" -per [list [expr {100 * $seconds}] frame] {seg detect $audio}
}
