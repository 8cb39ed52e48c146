# "mess compare": from its operands, which are results, score files or systems to run, to results by name.

namespace eval ::mess::rivals {
    proc run {a b more options} {
        set operands [list $a]
        if {[::mess::results::is_results $b] || $b ne ""} {
            lappend operands $b {*}$more
        }
        foreach operand $more {
            if {![::mess::results::is_results $operand] && [string match -* $operand] && ![file exists ./$operand]} {
                ::mess::fail ARGS "bad option \"$operand\": \"mess help compare\" lists the options"
            }
        }
        ::mess::compare::check $options
        set names [dict get $options -names]
        if {[llength $operands] == 1 && ![catch {dict size [lindex $operands 0]}] && ![::mess::results::is_results [lindex $operands 0]]} {
            set names [if {[llength $names]} {set names} else {dict keys $a}]
            set operands [dict values $a]
            dict set options -names $names
        }
        set command [::mess::study::command compare $operands $::mess::rivals::declared $options]
        set where ""
        if {[llength $operands] > 2 && ![::mess::results::is_results [lindex $operands end]]} {
            set where [::mess::files::path [lindex $operands end]]
            set operands [lrange $operands 0 end-1]
        }
        set kinds [lmap operand $operands {kind $operand $where}]
        if {[llength $operands] < 2 || $where eq "" && "system" in $kinds} {
            ::mess::fail ARGS "expected two or more results or labelled score files, or else a corpus or key after the systems or score files"
        }
        set settings [lmap - $operands own [lrange [::mess::dicts::pick $options {-seta -setb}] 0 [llength $operands]-1] {
            dict merge [dict get $options -set] $own
        }]
        set names [names $names $operands $kinds [::mess::dicts::pick $options {-seta -setb}]]
        require_runs $kinds $options
        foreach kind $kinds operand $operands values $settings {
            if {$kind eq "system"} {::mess::system::check [::mess::recipe::new $operand $values]}
        }
        if {"system" in $kinds} {
            ::mess::experiment::with experiment $where $options {set all [results $kinds $operands $settings $experiment $where $options]}
        } else {
            set all [results $kinds $operands $settings "" $where $options]
        }
        set all [::mess::results::aligned $all]
        foreach name $names results $all {
            dict set systems $name $results
        }
        if {[dict get $options -fuse]} {
            dict set systems [join $names " + "] [mess fuse {*}$all]
        }
        dict replace [::mess::compare::report $systems $options] command $command
    }

    # A score file must never be run as a system.
    proc kind {operand where} {
        if {[::mess::results::is_results $operand]} {
            return results
        }
        expr {[file isfile $where] || $operand ni [::mess::recipe::builtin] && ![string match -nocase *.tcl $operand] &&
            [file isfile [::mess::files::path $operand]] ? "scores" : "system"}
    }

    proc names {given operands kinds settings} {
        set letters [lmap - $operands {format %c [expr {64 + [incr number]}]}]
        if {![llength $given]} {
            set names [lmap operand $operands kind $kinds letter $letters values $settings {
                if {$kind eq "results"} {set letter} else {string trim "$operand $values"}
            }]
            return [expr {[llength [lsort -unique $names]] == [llength $names] ? $names : $letters}]
        }
        if {[llength [lsort -unique $given]] != [llength $operands] || [llength $given] != [llength $operands]} {
            ::mess::fail ARGS "-names must have a different name for each of the [llength $operands] systems"
        }
        return $given
    }

    proc require_runs {kinds options} {
        set given [dict filter [dict filter $options key -set -seta -setb {*}$::mess::experiment::corpus_flags] value ?*]
        if {"scores" in $kinds} {
            dict unset given -skip-unreadable
        }
        dict for {flag -} $given {
            set affected [switch -- $flag {-seta {lindex $kinds 0} -setb {lindex $kinds 1} default {set kinds}}]
            if {"system" ni $affected} {
                ::mess::fail ARGS "$flag needs systems to run and a corpus: it cannot change scores already made"
            }
        }
    }

    proc results {kinds operands settings experiment where options} {
        if {[::mess::study::is_experiment $where]} {
            set where [lindex [$where opening] 0]
        }
        lmap kind $kinds operand $operands values $settings {
            switch $kind {
                results {::mess::results::require $operand}
                scores  {mess eval $operand $where {*}[dict filter [dict filter $options key -skip-unreadable] value ?*]}
                system  {$experiment try -system $operand -set $values -lists [dict get $options -lists]}
            }
        }
    }

    variable declared [concat {
        {-names list   "" "a name for each system"}
        {-fuse  ?bool? 0  "also compare the fusion of all the systems"}
        {-set   dict   "" "values for the options of every system that is run"}
        {-seta  dict   "" "values for the options of the first"}
        {-setb  dict   "" "values for the options of the second"}
    } $::mess::compare::options $::mess::experiment::corpus_options]

    ::mess::study::define {compare a ?b? ?more? ...} "Tells which of some systems is really the best. A corpus or key comes last." \
        $declared ::mess::rivals::run Experiments {}
}
