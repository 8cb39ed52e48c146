# Systems. Each is loaded into a namespace of its own, on top of the baseline system, from which it
# keeps whatever it does not redefine.

namespace eval ::mess::system {
    variable serial 0
    variable stages {features train enroll score}

    proc builtin {} {
        set files [glob -directory [file join $::mess::home systems] -tails *.tcl]
        lsort [lmap file $files {file rootname $file}]
    }

    proc file_of {name} {
        if {$name in [builtin]} {
            return [file join $::mess::home systems $name.tcl]
        }
        set name [::mess::options::path $name]
        if {![file isfile $name]} {
            ::mess::fail IO "unknown system \"$name\": must be [join [builtin] {, }] or a Tcl file"
        }
        ::mess::library reading [list $name]
        return $name
    }

    # Returns the system's namespace, which the caller deletes. Settings is a dict of its options,
    # and the script is more text for its file.
    proc open {name settings {script ""}} {
        foreach file [list [file_of baseline] [file_of $name]] {
            lappend layers "\"$file\"" [list ::source -encoding utf-8 $file]
        }
        assemble [list {*}$layers -script $script] $settings
    }

    # Runs the layers, each a label and a script, in a new namespace. If a command `confine` is
    # given, it makes the interpreter in which the system's own code runs.
    proc assemble {layers settings {confine ""}} {
        variable serial
        ::mess::options::require [list -set $settings] dict -set
        set system [namespace current]::s[incr serial]
        namespace eval $system {variable options {} given {} own {} read {} microseconds {} augment 0 interpreter {}}
        foreach {name value} $settings {
            dict set ${system}::given [string trimleft $name -] $value
        }
        try {
            if {$confine ne ""} {
                set ${system}::interpreter [$confine $system]
            }
            foreach word {option rate analysis detector squeeze augment calibrate} {
                interp alias [set ${system}::interpreter] ${system}::$word {} \
                    [namespace current]::declare_$word $system
            }
            foreach {label script} $layers {
                if {$script eq ""} continue
                set ${system}::own {}
                set inherited [definitions $system]
                run_layer $system $label $script
                require_stage $label $inherited [definitions $system]
            }
            require_effect $system
        } on error {message details} {
            namespace delete $system
            return -options $details $message
        }
        return $system
    }

    proc inside {system args} {
        interp eval [set ${system}::interpreter] $args
    }

    proc run_layer {system label script} {
        try {
            ::mess::inputs::watching {inside $system namespace eval $system $script}
        } on return {} {
            # As at the top of a sourced file.
        } on error {message details} {
            set line ""
            regexp {\((?:file "[^\n]*"|in namespace eval \S+ script)( line \d+)\)} \
                [dict get $details -errorinfo] -> line
            return -options $details "$label$line: $message"
        }
    }

    proc definitions {system} {
        set bodies {}
        foreach name [lsort [inside $system info procs ${system}::*]] {
            dict set bodies [namespace tail $name] [inside $system info body $name]
        }
        return $bodies
    }

    # A misspelt stage would otherwise run the baseline's, and nobody would know.
    proc require_stage {source before after} {
        variable stages
        set added [dict keys [dict remove $after {*}$stages]]
        if {[llength $added] && [dict remove $after {*}$added] eq $before} {
            ::mess::fail VALUE "$source defines [join $added {, }] but no stage:\
                the stages are [join $stages {, }]"
        }
    }

    # A value for an option that nothing reads would be ignored, and nobody would know.
    proc require_effect {system} {
        set read [dict keys [settings $system]]
        foreach name [dict keys [set ${system}::given]] {
            if {$name in $read} continue
            declare_option $system $name
            ::mess::fail ARGS "the system inherits the option \"$name\" but never reads it:\
                it reads [join $read {, }]"
        }
    }

    # The options that the declarations and procs name, or all of them if a proc computes a name.
    proc options_named {system} {
        set code [code_below $system $system]
        if {[regexp {\[\s*option\s+[^\]\s]*[$\[]} $code]} {
            return [dict keys [set ${system}::options]]
        }
        foreach declaration {analysis detector squeeze augment calibrate} {
            if {[info exists ${system}::$declaration]} {
                append code \n [set ${system}::$declaration]
            }
        }
        lmap {- name} [regexp -all -inline {(?:\moption\s+["\{]?|@)(\w+)} $code] {set name}
    }

    proc code_below {system space} {
        join [concat [lmap name [inside $system info procs ${space}::*] {inside $system info body $name}] \
            [lmap child [inside $system namespace children $space] {code_below $system $child}]] \n
    }

    # The values of the options that can have an effect. Those that the top layer declares are taken on
    # trust, and an inherited one must have been read already, or be named in the code.
    proc settings {system} {
        namespace upvar $system options options own own read read
        set effective [concat $own [dict keys $read] [options_named $system]]
        dict map {name option} $options {
            if {$name ni $effective} continue
            dict get $option value
        }
    }

    # Calls a stage, timing it and naming it in any error.
    proc call {system stage args} {
        set start [clock microseconds]
        try {
            ::mess::inputs::watching {inside $system ${system}::$stage {*}$args}
        } on error {message details} {
            return -options $details "in the system's \"$stage\": $message"
        } finally {
            dict incr ${system}::microseconds $stage [expr {[clock microseconds] - $start}]
        }
    }

    proc features {system energies masks} {
        set features [call $system features $energies $masks]
        if {[catch {mx size -each $features} sizes] || [llength $sizes] != [llength $energies]} {
            ::mess::fail VALUE "the system's \"features\" must return a matrix for each utterance"
        }
        return $features
    }

    proc scores {system background models tests} {
        set scores [call $system score $background $models $tests]
        if {[catch {mx size [mx new $scores]} size] || $size ne [list [llength $tests] [llength $models]]} {
            ::mess::fail VALUE "the system's \"score\" must return, for each test, a number for each model"
        }
        return $scores
    }

    # The sample rate, and the commands that turn audio into energies and a speech mask.
    proc front_end {system} {
        namespace upvar $system rate rate analysis analysis detector detector squeeze squeeze
        dict create -rate $rate -analysis [with_options $system $analysis] \
            -detector [with_options $system $detector] -squeeze [with_options $system $squeeze]
    }

    # The options for "form channel" of each simulated copy of the background data.
    proc copies {system} {
        set options [lassign [with_options $system [set ${system}::augment]] count]
        if {![string is digit -strict $count]} {
            ::mess::fail VALUE "\"augment\" takes a number of copies, not \"$count\""
        }
        set copies {}
        for {set copy 1} {$copy <= $count} {incr copy} {
            # Seeds apart from those of -simulate, so that no test meets a channel from training.
            lappend copies [list -preset telephone -vary 1 -seed [expr {1000 + $copy}] {*}$options]
        }
        return $copies
    }

    # The options of the declaration `calibrate`, if the system has one.
    proc calibration {system} {
        if {[info exists ${system}::calibrate]} {
            ::mess::calibration::checked [with_options $system [set ${system}::calibrate]]
        }
    }

    # Replaces each word @name by the value of that option.
    proc with_options {system words} {
        lmap word $words {
            if {[string match @* $word]} {
                set word [declare_option $system [string range $word 1 end]]
            }
            set word
        }
    }

    # The words of a system file follow.

    proc declare_option {system name args} {
        namespace upvar $system options options given given
        if {[llength $args]} {
            lassign $args value help
            # At once, for the lines of the file that read it.
            if {[dict exists $given $name]} {
                set value [dict get $given $name]
            }
            dict set options $name [dict create value $value help $help]
            lappend ${system}::own $name
        } elseif {[dict exists $options $name]} {
            dict set ${system}::read $name {}
        } else {
            ::mess::fail ARGS "the system has no option \"$name\":\
                it has [join [dict keys [settings $system]] {, }]"
        }
        dict get $options $name value
    }

    proc declare_rate {system hertz} {
        set ${system}::rate $hertz
    }

    proc declare_analysis {system verb args} {
        set ${system}::analysis [list $verb {*}$args]
    }

    proc declare_augment {system count args} {
        set ${system}::augment [list $count {*}$args]
    }

    proc declare_calibrate {system args} {
        set ${system}::calibrate $args
    }

    proc declare_squeeze {system args} {
        set ${system}::squeeze $args
    }

    proc declare_detector {system args} {
        set ${system}::detector $args
    }
}
