# Reads files that HTK and Kaldi wrote, and fails if they are misread. Given Kaldi's programs and a
# Python with NumPy, also has those read what we write.
# usage: tclsh8.6 formats.tcl FOLDER ?KALDI_BIN PYTHON?
# FOLDER/htk holds the test.wav.*_htk.* files of Kaldi's src/feat/test_data, and FOLDER/kaldi the
# feats*.ark files of kaldi-io-for-python's tests/data.

source [file join [file dirname [info script]] common.tcl]

if {$argc ni {1 3}} {
    puts stderr "usage: formats.tcl FOLDER ?KALDI_BIN PYTHON?"
    exit 2
}
lassign $argv folder kaldi python
close [file tempfile scratch]
file delete $scratch
file mkdir $scratch
set status 0

proc report {what difference {tolerance 0}} {
    puts [format "%-44s %.1e" $what $difference]
    if {!($difference <= $tolerance)} {
        puts "  is over $tolerance"
        set ::status 1
    }
}

proc bytes_of {file} {
    set channel [open $file rb]
    try {read $channel} finally {close $channel}
}

proc same_bytes {what ours theirs} {
    report "$what, byte for byte" [expr {[bytes_of $ours] ne [bytes_of $theirs]}]
}

# The largest difference between two dicts of matrices.
proc distance {ours theirs} {
    if {[dict keys $ours] ne [dict keys $theirs] || ![dict size $ours]} {
        return Inf
    }
    tcl::mathfunc::max {*}[lmap a [dict values $ours] b [dict values $theirs] {
        expr {[mx size $a] ne [mx size $b] ? Inf : [mx at [mx max [mx expr {abs($a - $b)}] -axis all] 0 0]}
    }]
}

foreach {name kind} {fbank_htk.1 FBANK fea_htk.1 MFCC_0_D_A fea_htk.2 MFCC_E_D_A plp_htk.1 PLP_0_D_A} {
    set file $folder/htk/test.wav.$name
    set x [mx read $file -format htk]
    binary scan [bytes_of $file] x12R* numbers
    report "HTK $kind read" [distance [list x $x] [list x [mx reshape [mx new $numbers] 142 [lindex [mx size $x] 1]]]]
    mx write $x $scratch/x.htk -kind $kind
    same_bytes "HTK $kind written" $scratch/x.htk $file
}

set feats [mx readark $folder/kaldi/feats.ark]
mx writeark $feats $scratch/x.ark
same_bytes "Kaldi archive written" $scratch/x.ark $folder/kaldi/feats.ark

if {$argc == 3} {
    proc kaldi {program args} {
        exec $::kaldi/$program {*}$args 2> $::scratch/log
    }

    # The archive, as Kaldi decodes it.
    proc decoded {specifier} {
        kaldi copy-feats $specifier ark:$::scratch/decoded.ark
        mx readark $::scratch/decoded.ark
    }

    foreach {name tolerance} {feats_compressed 0 feats_ascii 1e-5} {
        set file $folder/kaldi/$name.ark
        report "$name.ark read" [distance [mx readark $file] [decoded ark:$file]] $tolerance
    }
    foreach method {2 3 5} coding {CM CM2 CM3} {
        kaldi copy-feats --compress=true --compression-method=$method ark:$scratch/x.ark \
            ark,scp:$scratch/c.ark,$scratch/c.scp
        report "$coding read" [distance [mx readark $scratch/c.ark] [decoded ark:$scratch/c.ark]]
        write_text $scratch/c.scp [regsub -all -line {\d$} [string trim [read_text $scratch/c.scp]] {&[3:9,1:4]}]
        report "$coding ranges read" [distance [mx readark $scratch/c.scp] [decoded scp:$scratch/c.scp]]
    }
    foreach {encoding tolerance} {binary 0 text 0 compressed 1} {
        mx writeark $feats $scratch/w.ark -scp $scratch/w.scp -encoding $encoding
        report "$encoding archive read by Kaldi" [distance $feats [decoded ark,s,cs:$scratch/w.ark]] $tolerance
        report "$encoding list read by Kaldi" [distance $feats [decoded scp:$scratch/w.scp]] $tolerance
    }
    set means [dict map {key x} $feats {mx mean $x}]
    set x [lindex [dict values $feats] 0]
    set model [gmm train [dict values $feats] -mix 4]
    foreach encoding {binary text} {
        mx writeark $means $scratch/v.ark -vector 1 -encoding $encoding
        kaldi copy-vector ark:$scratch/v.ark ark:$scratch/k.ark
        report "$encoding vectors read by Kaldi" [distance $means [mx readark $scratch/k.ark]] 1e-5

        gmm write $model $scratch/w.dubm -text [expr {$encoding eq "text"}]
        kaldi gmm-global-get-frame-likes --average=true $scratch/w.dubm ark:$scratch/x.ark ark,t:$scratch/likes
        gmm lik:initialize $model
        gmm lik:accumulate $model $x
        report "$encoding model's likelihood in Kaldi" \
            [expr {abs([lindex [read_text $scratch/likes] 1] - [gmm lik:update $model])}] 1e-3
    }
    foreach type {float double} {
        set typed [mx new [mx get $x] -type $type]
        mx write $typed $scratch/x.npy
        exec $python -c {import sys, numpy; numpy.save(sys.argv[2], numpy.load(sys.argv[1]))} \
            $scratch/x.npy $scratch/y.npy
        same_bytes "$type .npy saved again by NumPy" $scratch/x.npy $scratch/y.npy
    }
}
file delete -force $scratch
exit $status
