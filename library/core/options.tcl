# Declaring scripted commands, and checking their options in the words of the compiled ones.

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

    # Adds a subcommand to "mess". The handler gets the operands and a dict of options, in words that are
    # safe to use: lists and dicts are well formed, and names of files are paths.
    #
    # An option is its name, type, default and help. One that names an output has a fifth word, the proc
    # of outputs.tcl that lists its files. The traits are these:
    #   -files    the operands that name files or folders
    #   -loads    1 if it only returns what its file holds
    #   -program  makes it a subcommand of the program too. It is a dict of `topic`, its heading in the
    #             usage; `show`, a command that turns the result into text; `refusal`, a key of the result
    #             that makes the exit status 1 unless it is empty; and `one_pass`, if it needs no cache.
    proc define {usage summary options handler args} {
        set verb [lindex $usage 0]
        interp alias {} ::mess::options::run_$verb {} ::mess::options::run $verb $handler $options
        ::mess::library define $usage $summary [lmap option $options {lrange $option 0 3}] ::mess::options::run_$verb {*}$args
    }

    proc run {verb handler declared args} {
        set options [lindex $args end]
        set outputs {}
        foreach option $declared {
            lassign $option name placeholder - - writes
            switch -- $placeholder {
                list - dict          {require $options $placeholder $name}
                file - folder - path {dict set options $name [::mess::files::path [dict get $options $name]]}
            }
            if {$writes ne "" && [dict get $options $name] ne ""} {
                dict set outputs $name [::mess::outputs::$writes [dict get $options $name]]
            }
        }
        set words [lmap operand [dict get [mess describe mess $verb] operands] word [lrange $args 0 end-1] {
            dict with operand {}
            # A path below an empty name would start at the root.
            if {$file && !$optional && !$repeats && $word eq ""} {
                ::mess::fail IO "cannot use the $name \"\": no such file or folder"
            }
            if {!$file} {set word} elseif {$repeats} {lmap one $word {::mess::files::path $one}} else {::mess::files::path $word}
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
