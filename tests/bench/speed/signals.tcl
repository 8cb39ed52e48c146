# The lesser commands of Form and Seg, on synthetic input. Times are per sample or per frame, so that
# growth beyond the linear shows.

set recordings {3 8000  120 16000}
set features {300 19  36000 38}
if {$::race::all_shapes} {
    lappend recordings 3 44100  3600 8000
    lappend features 360000 13  6000 60
}
python {from scipy import fft, ndimage, signal, special, stats} SciPy
python {
    import io, os
    from scipy.io import wavfile
    def durably_written(path, rate, audio):
        with open(path + ".new", "wb") as file:
            wavfile.write(file, rate, np.rint(audio * 32768).clip(-32768, 32767).astype(np.int16))
            file.flush()
            os.fsync(file.fileno())
        os.replace(path + ".new", path)
} SciPy

foreach {seconds rate} $recordings {
    set shape "$seconds s at $rate Hz"
    set samples [expr {$seconds * $rate}]
    set noise [mx random $samples 1 -distribution normal -type float -rate $rate]
    set audio [mx expr {$noise * float(sin([mx range 0 $samples] * 6 / $rate) > 0 ? 0.1 : 0.001)}]
    set late [form cut $audio -from 0.25]
    set bands [form fbank $audio]
    set spectrum [form spectrum $audio]
    set other [expr {$rate == 8000 ? 16000 : 8000}]
    form write $audio $scratch/audio.wav
    set channel [open $scratch/audio.wav rb]
    set bytes [read $channel]
    python "wav = r'''$scratch/audio.wav'''; data = open(wav, 'rb').read()"
    share audio late
    python "audio, late, rate, other = audio.ravel(), late.ravel(), $rate, $other"
    foreach {name script peers} {
        {form resample} {form resample $audio $other} {SciPy 1 {signal.resample_poly(audio, other, rate)}}
        {form iir}      {form iir $audio [mx new {1 -2 1}] [mx new {1 -1.9 0.91}]}
                        {SciPy 1 {signal.lfilter([1, -2, 1], [1, -1.9, 0.91], audio)}}
        {form delay}    {form delay $late $audio} {SciPy 1 {signal.correlate(audio, late, method="fft").argmax()}}
        {form align}    {form align [list $audio $late]} {}
        {form cut}      {form cut $audio -from 1} {NumPy 0.8 {audio[rate:].copy()}}
        {form mix}      {form mix $audio -snr 10}
                        {NumPy 1 {audio + np.sqrt(audio @ audio / len(audio) / 10) * np.random.default_rng(1).standard_normal(len(audio), "f")}}
        {form channel, a handset} {form channel $audio} {}
        {form channel, a call} {form channel $audio -preset telephone} {}
        {form channel, a hall} {form channel $audio -handset none -reverb 1.2 -snr 20 -noise pink} {}
        {form channel, adpcm} {form channel $audio -handset none -codec adpcm} {}
        {form channel, lpc} {form channel $audio -handset none -codec lpc} {}
        {form spectrum} {form spectrum $audio}
                        {SciPy 1 {np.log(signal.spectrogram(audio, rate, "hamming", rate * 32 // 1000, rate * 22 // 1000, detrend=False)[2])}}
        {form cepstrum} {form cepstrum $audio} {}
        {form lpc}      {form lpc $audio} {}
        {form lpc -output lsp} {form lpc $audio -output lsp} {}
        {form project}  {form project $spectrum} {}
        {form times}    {form times $audio} {}
        {form resynthesise} {form resynthesise $audio $bands} {}
        {seg levels}    {seg levels $audio} {}
        {seg voice}     {seg voice $audio} {}
        {seg squeeze}   {seg squeeze $audio} {}
        {form write}    {form write $audio $scratch/audio.wav} {SciPy 1 {durably_written(wav, rate, audio)}}
        {form read}     {form read $scratch/audio.wav} {SciPy 1 {wavfile.read(wav)[1] * np.float32(2 ** -15)}}
        {form decode}   {form decode $bytes} {SciPy 1 {wavfile.read(io.BytesIO(data))[1] * np.float32(2 ** -15)}}
        {form receive}  {seek $channel 0; form receive $channel} {}
    } {
        race "$name, $shape" -per [list [expr {100 * $seconds}] frame] $script {*}$peers
    }
    close $channel
}

foreach {rows cols} $features {
    set x [mx random $rows $cols -distribution normal -type float -rate 100]
    set marks [mx random $rows 1 -rate 100]
    set mask [mx expr {$marks + $marks[t-1] + $marks[t-2] > 1.5}]
    set segments [seg segments $mask]
    set labels [lrepeat [lindex [mx size $segments] 0] a]
    share x mask
    python {
        mask = mask.ravel() > 0
        def sliding(x):
            mean = ndimage.uniform_filter1d(x, 301, 0)
            return (x - mean) / np.sqrt(ndimage.uniform_filter1d(x * x, 301, 0) - mean * mean)
        def medians(x, span):
            return np.column_stack([ndimage.median_filter(column, span, mode="nearest") for column in x.T])
        def stacked(x):
            padded = np.pad(x, ((4, 4), (0, 0)), "edge")
            return np.lib.stride_tricks.sliding_window_view(padded, (9, x.shape[1])).reshape(len(x), -1).copy()
    }
    foreach {name agree script peers} {
        {form rasta} "" {form rasta $x} {SciPy 1 {signal.lfilter([0.2, 0.1, 0, -0.1, -0.2], [1, -0.98], x, 0)}}
        {form recurse} 1e-4 {form recurse {$x + 0.9 * y[t-1]} -from 0} {SciPy 1 {signal.lfilter([1], [1, -0.9], x, 0)}}
        {form median -span 5} 0 {form median $x -span 5} {SciPy 1 {medians(x, 5)}}
        {form median -span 301} 0 {form median $x -span 301} {SciPy 1 {medians(x, 301)}}
        {form quantile -span 51} "" {form quantile $x 0.2 -span 51}
            {SciPy 1 {[ndimage.rank_filter(column, 10, 51) for column in x.T]}}
        {form minimum -span 5} 0 {form minimum $x -span 5} {SciPy 1 {ndimage.minimum_filter1d(x, 5, 0, mode="nearest")}}
        {form maximum -span 301} 0 {form maximum $x -span 301} {SciPy 1 {ndimage.maximum_filter1d(x, 301, 0, mode="nearest")}}
        {form meansub -span 301} "" {form meansub $x -span 301 -variance 1} {SciPy 1 {sliding(x)}}
        {form warp} "" {form warp $x} {SciPy 1 {special.ndtri((stats.rankdata(x, axis=0) - 0.5) / len(x))}}
        {form warp -span 301} "" {form warp $x -span 301} {}
        {form stack} 0 {form stack $x -before 4 -after 4} {NumPy 0.8 {stacked(x)}}
        {form lag} 0 {form lag $x 1} {NumPy 0.8 {np.concatenate((x[:1], x[:-1]))}}
        {form downsample} 0 {form downsample $x 4} {NumPy 0.8 {x[::4].copy()}}
        {form append} 0 {form append $x $x} {NumPy 0.8 {np.concatenate((x, x), 1)}}
        {form modulation} "" {form modulation $x} {SciPy 1 {signal.welch(x, nperseg=100, axis=0)}}
        {form anova} "" {form anova [list [list $x $x] [list $x $x]]} {}
        {seg select} 0 {seg select $x $mask} {NumPy 0.8 {x[mask]}}
        {seg smooth} "" {seg smooth $mask -pause 0.03 -speech 0.03 -after 0.02} {}
        {seg segments} "" {seg segments $mask} {}
        {seg mask} "" {seg mask $segments $x} {}
        {seg classes} "" {seg classes $segments $labels a $x} {}
        {seg audacity} "" {seg audacity $segments $scratch/labels.txt} {}
        {seg kaldi} "" {seg kaldi [list $segments] call $scratch/segments} {}
    } {
        race "$name, $rows x $cols" -per [list $rows frame] -agree $agree $script {*}$peers
    }
}

set taps [form design lowpass -cutoff 10 -taps 101]
share taps
race "form design" {form design lowpass -cutoff 10 -taps 101} SciPy 1 {signal.firwin(101, 10, window=("kaiser", 5), fs=100)}
race "form response" {form response $taps -points 512} SciPy 1 {abs(signal.freqz(taps.ravel(), worN=512)[1])}
race "form polynomial" {form polynomial -span 9 -order 2}
race "form basis" {form basis 129}
race "form centres" {form centres -rate 8000}
race "form framing" {form framing -rate 8000}
race "form info" {form info $scratch/audio.wav}
write_text $scratch/phones.ctm [join [lmap i [mx get [mx range 0 10000]] {format "call 1 %.1f 0.1 AH" [expr {$i / 10}]}] \n]
race "seg labels" -per {10000 line} {seg labels $scratch/phones.ctm}

# A live stream: each is made, and then fed ten seconds in chunks of 100 ms.
set sound [mx random 800 1 -type float -rate 8000]
set frames [mx random 10 19 -type float -rate 100]
set marks [mx ones 10 1 -rate 100]
foreach {script chunks} [list \
    {form stream:fbank -rate 8000} [list $sound]  {form stream:mfcc -rate 8000} [list $sound] \
    {form stream:spectrum -rate 8000} [list $sound]  {form stream:cepstrum -rate 8000} [list $sound] \
    {form stream:lpc -rate 8000} [list $sound]  {form stream:plp -rate 8000} [list $sound] \
    {seg stream:detect -rate 8000} [list $sound]  {form stream:filter $taps} [list $frames] \
    {form stream:delta} [list $frames]  {form stream:rasta} [list $frames]  {form stream:downsample 4} [list $frames] \
    {form stream:iir [mx new 1] [mx new {1 -0.9}]} [list $frames] \
    {form stream:append} [list $frames $frames]  {seg stream:select} [list $frames $marks]] {
    race [lrange [split $script] 0 1] -per {1000 frame} "set stream \[$script\]; time {form feed \$stream {*}\$chunks} 100"
}
