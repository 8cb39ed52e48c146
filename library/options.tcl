# Checks of the options of scripted commands, in the words of the compiled ones.

namespace eval ::mess::options {
    # Fails unless each named option is of a class of "string is". Those in `optional` may be empty.
    proc require {options class names {optional {}}} {
        set noun [dict get {integer "an integer" double "a number" boolean "a boolean" list "a list" dict "options and their values"} $class]
        dict for {name value} [dict filter $options key {*}$names {*}$optional] {
            if {$value eq "" && $name in $optional} continue
            if {$class eq "dict" ? [catch {dict size $value}] : ![string is $class -strict $value]} {
                ::mess::fail ARGS "bad value for $name: expected $noun but got \"$value\""
            }
        }
    }

    # Tcl's own commands would take ~name for a user's home, |name for a program to run and -name for
    # an option. Here only ~/ is special.
    proc path {name} {
        regsub {^(~[^/]|\||-.)} $name {./&}
    }

    # As "::mess::library define", but the handler gets words that are safe to use: lists and dicts are
    # well formed, and names of files are paths. The usage and the placeholders say which are which. An
    # option that names an output has a fifth word, the proc of outputs.tcl that lists its files.
    proc define {usage summary options handler} {
        set operands [lsearch -all -inline -not -regexp [lrange $usage 1 end] {^(-|\.\.\.)}]
        set checked [namespace current]::run_[lindex $usage 0]
        interp alias {} $checked {} [namespace current]::run $handler $operands $options
        ::mess::library define $usage $summary [lmap option $options {lrange $option 0 3}] $checked
    }

    proc run {handler operands declared args} {
        set options [lindex $args end]
        set outputs {}
        foreach option $declared {
            lassign $option name placeholder - - writes
            switch -- $placeholder {
                list - dict          {require $options $placeholder $name}
                file - folder - path {dict set options $name [path [dict get $options $name]]}
            }
            if {$writes ne "" && [dict get $options $name] ne ""} {
                dict set outputs $name [::mess::outputs::$writes [dict get $options $name]]
            }
        }
        set words [lmap operand $operands word [lrange $args 0 end-1] {
            # A path below an empty name would start at the root.
            if {$operand eq "corpus" && $word eq ""} {
                ::mess::fail IO "cannot read the corpus \"\": no such folder"
            }
            if {$operand in {corpus ?corpus? system ?key?}} {path $word} else {set word}
        }]
        ::mess::outputs::guarding $outputs {
            if {[dict exists $options -memory] && [dict get $options -memory] ne ""} {
                ::mess::memory::with [dict get $options -memory] {{*}$handler {*}$words $options}
            } else {
                {*}$handler {*}$words $options
            }
        }
    }
}
