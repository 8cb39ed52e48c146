# Start-up, and the whole experiment.

# Prints a figure that has no peer, and notes it if it falls short.
proc figure {work text is_met target} {
    puts [format "%-46s %s (reach %s)%s" $work $text $target [expr {$is_met ? "" : " MISSED"}]]
    if {!$is_met} {
        lappend ::race::missed "$work: $text, for $target"
    }
}

if {[wanted "package require Mess"]} {
    lassign [lmap package {Mess "no such package"} {
        write_text $scratch/start.tcl "puts \[lindex \[time {catch {package require {$package}}}\] 0\]"
        set times [lmap - [lrepeat 21 {}] {
            exec env TCLLIBPATH=[list [file dirname $::mess::home]] [info nameofexecutable] $scratch/start.tcl
        }]
        expr {[lindex [lsort -real $times] 10] / 1000.0}
    }] median search
    figure "package require Mess" [format "%.1f ms, the median of 21; %.1f is Tcl's search for any package" $median $search] \
        [expr {$median < 20}] "20 ms"
}

if {[wanted "mess run, proposed" "mess run, proposed, two threads"]} {
    lassign [::speech::copy] folder files
    # Kaldi's edges are the centres of the two bands beside our 19, so the triangles are the same.
    race "mess run, proposed" {exec $mess run $folder -system proposed -threads 1 2>@1} Kaldi 3 {
        kaldi compute-fbank-feats --sample-frequency=8000 --frame-length=32 --window-type=hamming \
            --num-mel-bins=19 --low-freq=188.12 --high-freq=3641.5 --dither=0 --remove-dc-offset=false \
            scp:$folder/all.scp ark:/dev/null
    }
    ::race::use_cores all
    race "mess run, proposed, two threads" {exec $mess run $folder -system proposed -threads 2 2>@1} \
        "one thread" 1.7 {exec $mess run $folder -system proposed -threads 1 2>@1}
}
