# What a half-typed word could become. Nothing that was typed is ever run to find out.

namespace eval ::mess::completion {
    # A dict whose "words" are the candidates, or an empty one if the word should name a file.
    proc candidates {before word} {
        set words [open_command $before]
        if {[regexp {\$\{?$} $before]} {
            set known [variables $word]
        } elseif {[string index $before end] eq "\""} {
            return
        } elseif {![llength $words]} {
            set known [qualified commands $word]
        } elseif {[string match -* $word]} {
            set known [options $words]
        } elseif {[llength $words] == 1 && $words in {set unset append lappend incr}} {
            set known [variables $word]
        } elseif {[lrange $words 0 1] eq {mess help}} {
            set known [topics [lrange $words 2 end]]
        } elseif {[llength $words] > 1 || ![llength [set known [verbs [lindex $words 0]]]]} {
            return
        }
        dict create words [tcl::prefix all [lsort -unique $known] $word]
    }

    # The words so far of the innermost command that is still open.
    proc open_command {text} {
        while {[regsub -all {\[[^][]*\]|\{[^{}]*\}|\\\n} $text { _ } text]} {}
        regexp -all -inline {\S+} [lindex [split " $text" "\[\{;\n"] end]
    }

    # The global commands or variables that start with the word, and the namespaces that do.
    proc qualified {what word} {
        set pattern [regsub -all {[][*?\\]} [string trimleft $word :] {\\&}]*
        set names [concat [info $what ::$pattern] [lmap space [spaces $word] {string cat $space ::}]]
        if {[string match ::* $word]} {return $names}
        lmap name $names {string range $name 2 end}
    }

    proc spaces {word} {
        set parent ::[namespace qualifiers $word]
        if {[string match *::* $word] && [namespace exists $parent]} {namespace children $parent}
    }

    proc variables {word} {
        qualified vars $word
    }

    proc topics {words} {
        if {[llength $words]} {return [verbs [lindex $words 0]]}
        lmap package [dict keys [::mess::library packages]] {string tolower $package}
    }

    # The subcommands of an ensemble or the methods of an object, which a variable may name.
    proc verbs {command} {
        if {[regexp {^\$([\w:]+)$} $command -> name] && [info exists ::$name] && ![array exists ::$name]} {
            set command [::mess::library summary [set ::$name]]
        }
        set command [uplevel #0 [list namespace which $command]]
        if {[info object isa object $command]} {
            return [info object methods $command -all]
        }
        if {![namespace ensemble exists $command]} return
        set ensemble [namespace ensemble configure $command]
        foreach listed [list [dict get $ensemble -subcommands] [dict keys [dict get $ensemble -map]]] {
            if {[llength $listed]} {return $listed}
        }
        set space [dict get $ensemble -namespace]
        concat {*}[lmap pattern [namespace eval $space {namespace export}] {
            lmap name [info commands ${space}::$pattern] {namespace tail $name}
        }]
    }

    proc options {words} {
        if {[llength $words] > 1 && ![catch {mess describe {*}[lrange $words 0 1]} about]} {
            ::mess::program::flags $about
        }
    }
}
