# Many trials on copies of the trained system in the variable `trained`, for the benchmarks of decisions.

close [file tempfile work]
file delete $work
file mkdir $work
set threshold [det bayes]

# Short enrolments are meant here.
proc ::mess::progress::warn {message} {}

proc finish {status} {
    file delete -force $::work
    exit $status
}

# A new system with copies of these speakers: a dict from their names to their folders.
proc system_with {homes} {
    set system $::work/system[incr ::systems]
    file mkdir $system/speakers
    file link $system/system.mess [file normalize $::trained/system.mess]
    dict for {- home} $homes {
        file copy $home $system/speakers
    }
    return $system
}

# A dict from each file to its band and what a decision needs of it there, or to nothing if it is rejected unheard.
proc tests_of {files} {
    ::mess::verifier::with verifier $::trained {} {
        foreach heard [::mess::verifier::listen $verifier $files] {
            dict set tests [dict get $heard file] {}
            if {[dict get $heard seconds] >= $::mess::verifier::least_seconds} {
                set band [expr {[dict exists $heard wide] ? "wide" : "narrow"}]
                dict set tests [dict get $heard file] [list $band [::mess::evidence::test $verifier $heard $band]]
            }
        }
    }
    return $tests
}

# For each of those tests, a dict from each of the names to the ratio of "mess verify". They are computed
# together, which is quicker, and the first is checked against that command.
proc ratios {system names tests} {
    set spoken [dict filter $tests script {- test} {llength $test}]
    ::mess::verifier::with verifier $system {} {
        set homes [lmap name $names {::mess::store::home $system $name}]
        foreach band {wide narrow} {
            set some [dict map {- test} $spoken {if {[lindex $test 0] ne $band} continue; lindex $test 1}]
            if {![dict size $some]} continue
            foreach file [dict keys $some] claims [::mess::evidence::weigh_in $band $verifier $homes [dict values $some]] {
                foreach claim $claims {
                    dict set ratios $file [dict get $claim name] [dict get $claim llr]
                }
            }
        }
    }
    # Those who enrolled in the narrow band meet a wide-band test there.
    foreach file [dict keys $spoken] {
        foreach name $names {
            if {![dict exists $ratios $file $name]} {
                dict set ratios $file $name [dict get [mess verify $system $name $file] llr]
            }
        }
    }
    set file [lindex [dict keys $spoken] 0]
    set name [lindex $names 0]
    if {[dict get [mess verify $system $name $file] llr] != [dict get $ratios $file $name]} {
        error "\"mess verify\" gives another ratio for $file"
    }
    lmap file [dict keys $tests] {
        expr {[dict exists $ratios $file] ? [dict get $ratios $file] : [concat {*}[lmap name $names {list $name -Inf}]]}
    }
}

proc tally {what happened} {
    incr ::trials($what)
    incr ::happened($what) $happened
}

# Of what was tallied since the last call.
proc percent {what} {
    set share [expr {100.0 * $::happened($what) / $::trials($what)}]
    unset ::happened($what) ::trials($what)
    return $share
}
