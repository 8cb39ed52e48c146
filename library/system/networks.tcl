# "mess network": a network by its file, or by a name that stands for its makers' file on Hugging Face.

namespace eval ::mess::networks {
    # A `calibration` is of plain cosines, and is what tests/bench/calibrate-network.tcl prints.
    variable known {
        campplus {
            path    csukuangfj/speaker-embedding-models/resolve/0743f301363dec56491a490f6d6cbc9d67f9a3bf/3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx
            sha256  aa3cfc16963a10586a9393f5035d6d6b57e98d358b347f80c2a30bf4f00ceba2
            licence "Apache 2.0, by the 3D-Speaker project, as exported by sherpa-onnx's authors"
            signature {-0.0718 -0.0034 0.0537 -0.0694 -0.0850 0.0388}
            calibration {
                weights {25.81 -11.42} strangers {-mean 0.1392 -deviation 0.1217}
                wide {weights {25.68 -11.75} strangers {-mean 0.09839 -deviation 0.1076}}
            }
        }
        wespeaker-resnet34-lm {
            path    Wespeaker/wespeaker-voxceleb-resnet34-LM/resolve/f0c48c298fd835726c27956a5d617bad7115627e/voxceleb_resnet34_LM.onnx
            sha256  7bb2f06e9df17cdf1ef14ee8a15ab08ed28e8d0ef5054ee135741560df2ec068
            licence "CC BY 4.0, by the WeSpeaker project; trained on VoxCeleb2"
        }
    }

    proc load {file options} {
        variable known
        package require Net
        set name [::mess::files::tail $file]
        if {![file isfile $file] && [dict exists $known $name]} {
            set file [fetched $name]
        } elseif {![file isfile $file]} {
            ::mess::fail IO "cannot find the network \"$file\": give an ONNX file, or one of the names [join [dict keys $known] {, }]"
        }
        net load $file
    }

    # A few of the network's outputs for fixed frames. They tell it from others, however it was exported.
    proc signature {network} {
        set dims [dict get [mess info $network] dims]
        set frames [mx expr {2 * sin([mx range 1 201] * [mx transpose [mx range 0 [expr {$dims ? $dims : 80}]]] / 37)}]
        lmap value [lindex [mx get [mx slice [lda normalise [net run $network $frames]] -cols 0:5]] 0] {format %.4f $value}
    }

    # The name under which that network has a calibration.
    proc calibrated_name {network} {
        variable known
        set own [signature $network]
        set calibrated [dict filter $known script {- entry} {dict exists $entry calibration}]
        dict for {name entry} $calibrated {
            if {0 ni [lmap a $own b [dict get $entry signature] {expr {$a ne "" && abs($a - $b) < 0.002}}]} {
                return $name
            }
        }
        ::mess::fail VALUE "there is a calibration only for [join [dict keys $calibrated] {, }], and this is another network:\
            calibrate it on a corpus, with \"mess train CORPUS -system neural -set {model NETWORK}\""
    }

    # The file in the cache. It gets its name only once its bytes are known to be right.
    proc fetched {name} {
        variable known
        set entry [dict get $known $name]
        dict with entry {}
        set file [::mess::files::cached $name.onnx]
        if {[file exists $file]} {
            return $file
        }
        set url [lindex [list https://huggingface.co {*}[array get ::env HF_ENDPOINT]] end]/$path
        ::mess::progress::warn "downloading $name, once, from $url. Its licence is $licence."
        set draft $file.[::mess::files::unique]
        try {
            if {[catch {exec curl --fail --silent --show-error --location --output $draft -- $url} message]} {
                ::mess::fail IO "cannot download $name ($message): fetch $url by other means, and name that file"
            }
            if {[lindex [exec sha256sum < $draft] 0] ne $sha256} {
                ::mess::fail FORMAT "the file at $url is not the one that $name stands for: its SHA-256 is not $sha256"
            }
            ::mess::files::on_disk {file rename -force $draft $file}
        } finally {
            file delete $draft
        }
        return $file
    }

    ::mess::options::define {network file} "A neural network, from an ONNX file or by a known name." {} \
        ::mess::networks::load -files file -loads 1
}
