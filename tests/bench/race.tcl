# Races between a Tcl script and its peers. They take turns, so that a slow spell hits them alike, and
# each keeps its best time.

namespace eval ::race {
    # Peers get one thread, and the BLAS kernels that they would choose for themselves.
    variable environment {env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE
        OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1}
    # The cores of a virtual machine can differ by a third, so rivals share one.
    variable cores [lindex [exec taskset -cp [pid]] end]
    variable modules {NumPy numpy LAPACKE ctypes SciPy scipy scikit-learn sklearn faiss faiss}
    variable only * all_shapes 0 installed {} skipped {} missed {} python "" scratch "" peak 0
    namespace export race wanted python share kaldi

    proc start {interpreter folder} {
        variable environment
        variable modules
        variable python
        variable scratch $folder
        use_cores one
        variable installed [dict create Kaldi [expr {[auto_execok compute-fbank-feats] ne ""}]]
        if {[auto_execok $interpreter] ne ""} {
            set python [open |[list {*}$environment $interpreter [file join $::bench peer.py] 2>@stderr] r+]
        }
        dict for {peer module} $modules {
            dict set installed $peer [expr {$python ne "" && [ask has numpy] && [ask has $module]}]
        }
        python {import numpy as np}
    }

    # For this process, and for those that it starts from now on: one or all.
    proc use_cores {how_many} {
        variable cores
        exec taskset -cp [expr {$how_many eq "all" ? $cores : [lindex [split $cores ,-] 0]}] [pid]
    }

    proc ask {verb args} {
        variable python
        puts $python [list $verb {*}[lmap word $args {binary encode base64 [encoding convertto utf-8 $word]}]]
        flush $python
        if {![regexp {^ok ?(.*)} [set line [gets $python]] -> answer]} {
            error "Python: $line"
        }
        return $answer
    }

    # Runs indented Python, if that peer is installed.
    proc python {code {peer NumPy}} {
        variable installed
        if {[dict get $installed $peer]} {
            ask run "if True:\n    [string map {\n "\n    "} $code]"
        }
    }

    # Gives Python the caller's matrices under the same names.
    proc share {args} {
        variable scratch
        foreach name $args {
            upvar 1 $name matrix
            mx write $matrix $scratch/shared.npy
            python "$name = np.load(r'''$scratch/shared.npy''')"
        }
    }

    proc kaldi {args} {
        variable environment
        exec {*}$environment {*}$args 2>@1
    }

    # Whether any of the named races will be run, for skipping a costly preparation.
    proc wanted {args} {
        variable only
        expr {[lsearch -nocase -glob $args $only] >= 0}
    }

    # race work ?-option value ...? script ?peer reach code ...?
    #
    # The code is a Python expression, or a Tcl script for any other peer. Reach is the ratio to
    # aim at, or - for none.
    #   -per {count unit}  gives the time for each unit
    #   -flops n           the arithmetic that the work needs, to give as a share of the core's limit
    #   -agree tolerance   the script returns a matrix or numbers that each Python peer must match
    proc race {work args} {
        variable installed
        variable skipped
        if {![wanted $work]} return
        set options {-per {1 call} -flops 0 -agree ""}
        while {[dict exists $options [lindex $args 0]]} {
            set args [lassign $args option value]
            dict set options $option $value
        }
        set runners [list mess - [lindex $args 0]]
        foreach {peer reach code} [lrange $args 1 end] {
            if {[dict exists $installed $peer] && ![dict get $installed $peer]} {
                dict set skipped $peer {}
            } else {
                lappend runners $peer $reach $code
            }
        }
        set level #[expr {[info level] - 1}]
        if {[dict get $options -agree] ne ""} {
            require_agreement $work $level $runners [dict get $options -agree]
        }
        report $work $options $runners [best_times $level $runners]
    }

    proc require_agreement {work level runners tolerance} {
        variable modules
        variable scratch
        set ours [uplevel $level [lindex $runners 2]]
        if {[catch {mx size $ours}]} {
            set ours [mx new $ours]
        }
        mx write $ours $scratch/ours.npy
        foreach {peer - code} $runners {
            if {![dict exists $modules $peer]} continue
            set difference [ask difference [string trim $code] $scratch/ours.npy]
            if {![string is double -strict $difference] || [catch {expr {$difference <= $tolerance}} near] || !$near} {
                error "$work: $peer differs by $difference, so the race is not like for like"
            }
        }
    }

    proc seconds {level peer code repeats} {
        variable modules
        if {[dict exists $modules $peer]} {
            return [expr {[ask seconds [string trim $code] $repeats] / $repeats}]
        }
        expr {max(1e-3, [lindex [uplevel $level [list time $code $repeats]] 0]) / 1e6}
    }

    # A turn lasts about 10 ms at least. Quick races get seven turns, and slow ones three.
    proc best_times {level runners} {
        set best [lmap {peer - code} $runners {seconds $level $peer $code 1}]
        set turns [expr {[tcl::mathop::+ {*}$best] > 1 ? 2 : 6}]
        for {set turn 0} {$turn < $turns} {incr turn} {
            set best [lmap {peer - code} $runners time $best {
                expr {min($time, [seconds $level $peer $code [expr {int(ceil(0.01 / max($time, 1e-7)))}]])}
            }]
        }
        return $best
    }

    proc duration {seconds} {
        foreach {unit size} {s 1 ms 1e-3 us 1e-6 ns 1e-9} {
            if {$seconds >= $size * ($unit eq "us" ? 0.01 : 1)} break
        }
        format "%.3g %s" [expr {$seconds / $size}] $unit
    }

    proc report {work options runners times} {
        variable missed
        variable peak
        lassign [dict get $options -per] count unit
        set ours [lindex $times 0]
        set line [format "%-46s %9s/%-6s" $work [duration [expr {$ours / $count}]] $unit]
        if {[dict get $options -flops] > 0 && $peak > 0} {
            append line [format " %3.0f%% of peak" [expr {100 * [dict get $options -flops] / $ours / $peak}]]
        }
        foreach {peer reach -} [lrange $runners 3 end] theirs [lrange $times 1 end] {
            set ratio [expr {$theirs / $ours}]
            append line [format " | %s %s, %.2fx" $peer [duration [expr {$theirs / $count}]] $ratio]
            if {$reach eq "-"} continue
            append line " (reach $reach)"
            if {$ratio < $reach} {
                append line " MISSED"
                lappend missed [format "%s: %.2fx %s, for %s" $work $ratio $peer $reach]
            }
        }
        puts $line
    }

    # Returns the number of targets missed.
    proc finish {} {
        variable skipped
        variable missed
        if {[dict size $skipped]} {
            puts "\nSkipped, because not installed: [join [dict keys $skipped] {, }]"
        }
        if {[llength $missed]} {
            puts "\nShort of the target:\n  [join $missed "\n  "]"
        }
        llength $missed
    }
}

namespace import ::race::*
