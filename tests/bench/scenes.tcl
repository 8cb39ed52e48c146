# How many strangers and owners a trained system accepts in other settings than its background's, at the
# default threshold. Exits with 1 if a limit is missed.
#
#     tclsh8.6 tests/bench/scenes.tcl SYSTEM SCENES ?-rows REGEXP?
#
# SCENES has a folder for each setting, with enroll/NAME.wav for twenty people and test/NAME/*.wav for
# them and for strangers.

source [file join [file dirname [info script]] common.tcl]
source [file join [file dirname [info script]] trials.tcl]
set options [dict merge {-rows ""} [lassign $argv trained scenes]]
set scenes [lsort [glob -directory $scenes -types d *]]

proc person {file} {
    file rootname [file tail $file]
}

# A dict from each person of the scene to their folder in a system where they enrolled with so many seconds.
proc enrolled {scene {seconds ""}} {
    if {![info exists ::enrolled($scene,$seconds)]} {
        set system [system_with {}]
        foreach file [lsort [glob -directory $scene enroll/*.wav]] {
            if {$seconds ne ""} {
                form write [form cut [form read $file] -to $seconds] [set file $::work/[file tail $file]]
            }
            mess enroll $system [person $file] $file
            dict set ::enrolled($scene,$seconds) [person $file] [::mess::store::home $system [person $file]]
        }
    }
    return $::enrolled($scene,$seconds)
}

# Tallies the claims of a system with these speakers, and these words for "mess cohort". Its owners are tested, and the
# strangers of the scene who are in it under no name.
proc try_system {scene owners homes {cohort {}}} {
    set system [system_with $homes]
    if {[llength $cohort]} {
        mess cohort $system {*}$cohort
    }
    set files [dict keys [dict filter $::tests script {file -} {
        set who [file tail [file dirname $file]]
        expr {$who in $owners || ![dict exists [enrolled $scene] $who] && ![dict exists $homes $who]}
    }]]
    foreach file $files ratios [ratios $system $owners [dict filter $::tests key {*}$files]] {
        set who [file tail [file dirname $file]]
        dict for {name llr} $ratios {
            if {$who eq $name || $who ni $owners} {
                tally [expr {$who eq $name ? "owners" : "strangers"}] [expr {$llr >= $::threshold}]
            }
        }
    }
    file delete -force $system
}

proc in_groups {size seconds scene} {
    set homes [enrolled $scene $seconds]
    for {set i 0} {$i == 0 || $i + $size <= [dict size $homes]} {incr i $size} {
        set some [lrange $homes [expr {2 * $i}] [expr {2 * ($i + $size) - 1}]]
        try_system $scene [dict keys $some] $some
    }
}

# Each owner with the people of every other scene in turn, and with a cohort of so many from their own.
proc among_others {foreign voices scene} {
    set homes [enrolled $scene]
    set elsewhere [lsearch -all -inline -not -exact $::scenes $scene]
    dict for {name home} $homes {
        set others [dict remove [enrolled [lindex $elsewhere [expr {[incr turn] % [llength $elsewhere]}]]] $name]
        set cohort [lrange [concat [dict keys $homes] [dict keys $homes]] $turn [expr {$turn + $voices - 1}]]
        try_system $scene [list $name] [dict create {*}[lrange $others 0 [expr {2 * $foreign - 1}]] $name $home] \
            [lmap voice $cohort {string cat $scene/enroll/$voice.wav}]
    }
}

proc with_wrong_cohort {scene} {
    set elsewhere [lsearch -all -inline -not -exact $::scenes $scene]
    dict for {name home} [enrolled $scene] {
        set files [lsort [glob -directory [lindex $elsewhere [expr {[incr turn] % [llength $elsewhere]}]] enroll/*.wav]]
        try_system $scene [list $name] [list $name $home] [lrange [lsearch -all -inline -not $files */$name.wav] 0 9]
    }
}

# Not claims, but the share of recordings that get a name, and the right one.
proc identifying {scene} {
    set system [system_with [enrolled $scene]]
    foreach file [dict keys $::tests] {
        set who [file tail [file dirname $file]]
        set named [dict get [mess identify $system $file] speaker]
        if {[dict exists [enrolled $scene] $who]} {
            tally owners [expr {$named eq $who}]
        } else {
            tally strangers [expr {$named ne "unknown"}]
        }
    }
}

proc as_matched {scene} {
    try_system $scene [dict keys [enrolled $scene]] [enrolled $scene] -matched
}

# The label, the most strangers in any scene, the fewest owners as the mean over the scenes, and the trials.
set rows {
    "20 enrolled"                       2 70 {in_groups 20 ""}
    "5 enrolled"                        2 55 {in_groups 5 ""}
    "1 enrolled"                        3 0  {in_groups 1 ""}
    "1 among 19 from elsewhere"         3 0  {among_others 19 0}
    "1, cohort of 10"                   2 70 {among_others 0 10}
    "1 among 19, cohort of 10"          2 55 {among_others 19 10}
    "1, cohort from elsewhere"          3 0  with_wrong_cohort
    "20, background alone"            100 0  as_matched
    "20 enrolled, identify"             3 0  identifying
    "20 enrolled with 10 s"           100 0  {in_groups 20 10}
    "20 enrolled with 5 s"            100 0  {in_groups 20 5}
    "1 enrolled with 10 s"              3 0  {in_groups 1 10}
    "1 enrolled with 5 s"               3 0  {in_groups 1 5}
}

foreach scene $scenes {
    set tests [tests_of [lsort [glob -directory $scene test/*/*.wav]]]
    foreach {label - - script} $rows {
        if {[regexp [dict get $options -rows] $label]} {
            {*}$script $scene
            dict lappend table $label [list [percent strangers] [percent owners]]
        }
    }
}

set failed 0
puts [format "%-27s%s %6s" "Accepted, strangers/owners" [join [lmap scene $scenes {format %9.8s [file tail $scene]}] ""] mean]
foreach {label most fewest -} $rows {
    if {![dict exists $table $label]} continue
    set cells [dict get $table $label]
    set worst [tcl::mathfunc::max {*}[lmap cell $cells {lindex $cell 0}]]
    set mean [expr {[tcl::mathop::+ {*}[lmap cell $cells {lindex $cell 1}]] / [llength $cells]}]
    set missed [expr {$worst > $most || $mean < $fewest}]
    set failed [expr {$failed || $missed}]
    puts [format "%-27s%s %6.1f%s" $label [join [lmap cell $cells {format %9s [format %.1f/%.0f {*}$cell]}] ""] $mean \
        [expr {$missed ? "  MISSES $most/$fewest" : ""}]]
}
finish $failed
