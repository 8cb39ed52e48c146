# A system's script, and the words in which it is written. It has a namespace to itself, in this
# interpreter or in a sandbox. Each layer keeps from those below whatever it does not redefine.

namespace eval ::mess::script {
    variable stages {filter features train enroll score}

    # These three run in the system's interpreter. A proc that replaces another keeps it under its own
    # name with ^ after it.
    variable inherited {
        set replaced [uplevel 1 {namespace which [lindex [info level 0] 0]}]^
        if {[namespace which $replaced] eq ""} {
            error "\"inherited\" is for a proc that replaces one of the system that it extends, and cannot follow tailcall"
        }
        inheriting [namespace tail $replaced]
        uplevel 1 [list $replaced {*}$args]
    }
    variable variables {space {
        lmap name [lsort [info vars ${space}::*]] {
            list [namespace tail $name] [if {[array exists $name]} {array get $name} elseif {[info exists $name]} {set $name}]
        }
    }}
    variable definitions {space {
        concat {*}[lmap name [lsort [info procs ${space}::*]] {
            set words [lmap word [info args $name] {
                if {[info default $name $word value]} {list $word $value} else {list $word}
            }]
            list [namespace tail $name] [list $words [info body $name]]
        }]
    }}
}

oo::class create ::mess::script::Script {
    # options, given  the values of all options, and of those in the settings
    # defaults        values that `extends` has given for the options of a base, and the `setters`, their files
    # own, read       the options of the top layer, and those that have been read
    # reads           by a stage's definition, the `options` that it says it reads, and its `helpers` then
    # inherited       the replaced procs that have been called
    # declared        the words after rate, analysis and so on
    # needed, kept    what `needs` loaded, by name; and the bases and needs, in order
    # loaded          the files of those needs, as a record of core/inputs.tcl
    # loading         while a layer runs: the `layer`, the procs `below` it, whether it `has_begun`,
    #                 the texts that are `open`, its own and those that extend it, the options that
    #                 are `settled` since its base has read them, and whether it `is_widening`
    variable recipe confine space interpreter options given defaults setters own read reads inherited declared needed kept loaded loading

    constructor {from confiner} {
        lassign [list $from $confiner [self namespace]::code {bases {} needs {}}] recipe confine space kept
        lassign {} interpreter options given defaults setters own read reads inherited declared needed loaded loading
        dict for {name value} [dict get $recipe settings] {
            dict set given [string trimleft $name -] $value
        }
        if {$confine ne ""} {
            set interpreter [$confine [self namespace]::safe]
        }
        my inside namespace eval $space {}
        my inside proc ${space}::inherited args $::mess::script::inherited
        foreach word {option reads extends needs wideband inheriting} {
            my alias ${space}::$word [self namespace]::my Word_$word
        }
        foreach word {rate analysis detector squeeze augment calibrate embedding} {
            my alias ${space}::$word [self namespace]::my Declare $word
        }
        foreach layer [dict get $recipe layers] {
            my Load $layer
        }
        dict for {- words} $declared {
            my WithOptions $words
        }
        if {[dict size $given] && [my IsDescribed [my Stages]]} {
            my require_effect {}
        }
        dict for {name -} $given {
            my RequireOption $name
        }
    }

    method inside {args} {
        interp eval $interpreter $args
    }

    # Makes a command in the system's interpreter, or with no words deletes it.
    method alias {name args} {
        interp alias $interpreter $name {} {*}$args
    }

    method recipe {} {
        dict merge $recipe $kept
    }

    method loaded {} {
        return $loaded
    }

    method confiner {} {
        return $confine
    }

    method Load {layer} {
        set outer $loading
        set own {}
        set loading [dict create layer $layer below [my Mark] has_begun 0 \
            open [list {*}[if {[dict size $outer]} {dict get $outer open}] [dict get $layer text]]]
        set script [my inside info script]
        try {
            my inside info script [expr {$confine eq "" ? [dict get $layer file] : ""}]
            ::mess::inputs::watching {my inside namespace eval $space [dict get $layer text]}
        } on return {} {
            # As at the top of a sourced file.
        } on error {message details} {
            set line ""
            regexp {.*\(in namespace eval \S+ script( line \d+)\)} [dict get $details -errorinfo] -> line
            return -options $details "[dict get $layer label]$line: $message"
        } finally {
            my inside info script $script
        }
        my KeepReplaced [dict get $loading below] [dict get $layer label]
        set loading $outer
    }

    method Definitions {} {
        my inside apply $::mess::script::definitions $space
    }

    # The definitions, with a trace on each proc that goes when the proc is defined anew.
    method Mark {} {
        dict for {name -} [set procs [my Definitions]] {
            my inside trace add command ${space}::$name delete list
        }
        return $procs
    }

    method Unmarked {} {
        lmap name [my inside info procs ${space}::*] {
            if {[llength [my inside trace info command $name]]} continue
            namespace tail $name
        }
    }

    method KeepReplaced {below label} {
        set changed [lsort [my Unmarked]]
        set replaced [::mess::dicts::among $below $changed]
        # A misspelt stage would otherwise run the baseline's, and nobody would know.
        if {[llength $changed] && ![llength $replaced] && [dict exists $below score]} {
            ::mess::fail VALUE "$label defines [join $changed {, }] but no stage: the stages are [join $::mess::script::stages {, }]"
        }
        foreach name $replaced {
            for {} {[dict exists $below $name]} {append name ^} {
                my inside proc ${space}::$name^ {*}[dict get $below $name]
            }
        }
    }

    # For each of these procs that has a `reads` line, what that said.
    method Reads {names} {
        set now [my Definitions]
        lmap definition [::mess::dicts::among $reads [::mess::dicts::pick $now [::mess::dicts::among $now $names]]] {
            dict get $reads $definition
        }
    }

    # The stages, and the proc of `embedding`, in the order in which they first run.
    method Stages {} {
        linsert $::mess::script::stages end-1 {*}[lrange [dict get [dict merge {embedding {}} $declared] embedding] 0 0]
    }

    # All that the stages before this one depend on, besides their operands; or nothing if one has not said.
    method inputs_before {stage} {
        set place [lsearch -exact [my Stages] $stage]
        if {![my IsDescribed [lrange [my Stages] 0 $place-1]]} return
        set procs [dict filter [my Definitions] script {name -} {expr {[string trimright $name ^] ni [lrange [my Stages] $place end]}}]
        # Every option counts unless only later stages name it, so one that a `reads` line forgot is seen too.
        lassign [lmap names [list [dict keys $procs] [dict keys [dict remove [my Definitions] {*}[dict keys $procs]]]] {
            concat {*}[::mess::dicts::each options [my Reads $names]]
        }] earlier later
        set later [dict keys [dict remove [concat {*}[lmap name $later {list $name {}}]] {*}$earlier {*}[dict keys $read]]]
        list $procs [dict remove $options {*}$later] $loaded [my inside apply $::mess::script::variables $space]
    }

    # Whether each of these has said which options it reads, and no other proc has changed since.
    method IsDescribed {stages} {
        set said [my Reads $stages]
        set now [my Definitions]
        expr {[llength $said] == [llength $stages] &&
            0 ni [lmap helpers [::mess::dicts::each helpers $said] {string equal $now [dict merge $now $helpers]}]}
    }

    # The values of the options that have an effect, as far as is known: those of the top layer are taken
    # on trust, and an inherited one must have been read, or be named by `reads`.
    method settings {} {
        set effective [concat $own [dict keys $read] {*}[::mess::dicts::each options [my Reads [my Stages]]]]
        dict filter $options script {name -} {expr {$name in $effective}}
    }

    # Once every stage has run, here or in other processes that have read these options. A value for an
    # option that nothing reads would be ignored, and nobody would know.
    method require_effect {read_elsewhere} {
        foreach name $read_elsewhere {
            dict set read $name {}
        }
        foreach name [::mess::dicts::lacking [my settings] [dict keys $given]] {
            my RequireOption $name
            ::mess::fail ARGS "the system inherits the option \"$name\" but never reads it:\
                it reads [join [dict keys [my settings]] {, }]"
        }
    }

    method RequireOption {name} {
        if {![dict exists $options $name]} {
            ::mess::fail ARGS "the system has no option \"$name\": it has [join [dict keys [if {[my IsDescribed [my Stages]]} {my settings} else {set options}]] {, }]"
        }
    }

    # Replaces each word @name by the value of that option.
    method WithOptions {words} {
        lmap word $words {
            if {[string match @* $word]} {my Word_option [string range $word 1 end]} else {set word}
        }
    }

    # The words of a system file follow.

    method Begin {word} {
        if {![dict size $loading]} {
            ::mess::fail ARGS "\"$word\" is a declaration, and cannot be used within a stage"
        }
        dict set loading has_begun 1
    }

    method Declare {word args} {
        if {[dict size $loading]} {my Begin $word}
        if {$word in {rate analysis augment embedding} && ![llength $args]} {
            ::mess::fail ARGS "\"$word\" needs a value"
        }
        # A front end of its own is not to be mixed with the wide-band one of the system that it extends.
        if {$word in {rate analysis} && ![dict exists $loading is_widening]} {
            dict unset declared wideband
        }
        dict set declared $word $args
        return
    }

    method IsWide {} {
        dict exists $recipe is_wide
    }

    method Word_wideband {lines} {
        my Begin wideband
        dict set declared wideband {}
        if {[my IsWide]} {
            dict set loading is_widening 1
            my inside namespace eval $space $lines
            dict unset loading is_widening
        }
    }

    method Word_option {name args} {
        if {[llength $args]} {
            if {[dict size $loading]} {my Begin option}
            if {[dict exists $loading settled] && $name in [dict get $loading settled]} {
                ::mess::fail ARGS "the option \"$name\" has been used already: give its value as in \"extends system {$name value}\""
            }
            # At once, for the lines of the file that read it.
            dict set options $name [dict get [dict merge [list $name [lindex $args 0]] $defaults $given] $name]
            lappend own $name
        } elseif {![dict exists $read $name]} {
            my RequireOption $name
            dict set read $name {}
            ::mess::remarks::note options $name {}
        }
        dict get $options $name
    }

    method Word_reads {stage args} {
        my Begin reads
        set procs [my Definitions]
        if {$stage ni [my Stages] || ![dict exists $procs $stage]} {
            ::mess::fail ARGS "\"reads\" takes one of the stages [join [my Stages] {, }], not \"$stage\""
        }
        foreach name $args {
            my RequireOption $name
        }
        dict set reads [dict get $procs $stage] [dict create options $args \
            helpers [dict remove $procs {*}$::mess::script::stages {*}[dict keys $procs *^]]]
        return
    }

    # A stage that is called through `inherited` reads what it said it would.
    method Word_inheriting {name} {
        if {![dict exists $inherited $name]} {
            dict set inherited $name {}
            foreach option [concat {*}[::mess::dicts::each options [my Reads [list $name]]]] {
                my Word_option $option
            }
        }
    }

    method Word_extends {name {settings {}}} {
        if {[dict size $loading] && ([dict get $loading has_begun] || [llength [my Unmarked]])} {
            ::mess::fail ARGS "\"extends\" must come first, and once, or it would undo the lines above it"
        }
        my Begin extends
        set base [my Kept bases {::mess::recipe::layer $name [dict get $loading layer file]}]
        if {[dict get $base text] in [dict get $loading open]} {
            ::mess::fail ARGS "\"$name\" extends itself"
        }
        ::mess::options::require [list extends $settings] dict extends
        set defaults [dict merge $settings $defaults]
        set setters [dict merge [dict map {option -} $settings {dict get $loading layer file}] $setters]
        my Load $base
        dict for {option -} $settings {
            my RequireOption $option
        }
        dict set loading settled [dict keys $read]
        dict set loading below [my Mark]
        set own {}
    }

    method Word_needs {name args} {
        if {[llength $args]} {
            my Begin needs
            if {[dict exists $loading is_widening]} {
                ::mess::fail ARGS "\"needs\" cannot be within \"wideband\": both forms of a system have the same files"
            }
            set words [lassign [my WithOptions $args] module verb file]
            if {[catch {mess describe $module $verb} about] || ![dict get $about loads]} {
                ::mess::fail ARGS "\"needs\" takes a name, a command that loads a file, such as \"mx read\", and the file"
            }
            if {$file eq ""} {
                ::mess::fail ARGS "the system needs a file for \"$name\"[regsub {^@(.*)} [lindex $args 2] {: give it as in -set {\1 FILE}}]"
            }
            # A file that is named by -set is where the user is.
            set option [regsub {^@} [lindex $args 2] ""]
            set beside [expr {[dict exists $given $option] ? "" : [dict exists $defaults $option] ? [dict get $setters $option] :
                [dict get $loading layer file]}]
            dict set needed $name [my Kept needs {
                set file [::mess::recipe::locate $file $beside]
                dict set loaded $file [list [::mess::inputs::content $file code] code]
                ::mess::inputs::note $file code
                $module $verb $file {*}$words
            }]
        } elseif {![dict exists $needed $name]} {
            ::mess::fail ARGS "the system has no line \"needs $name\" with a command and a file"
        }
        dict get $needed $name
    }

    # The next of the recipe's bases or needs. If it has none, the script reads that from its file.
    method Kept {kind script} {
        set place [llength [dict get $kept $kind]]
        if {![dict exists $recipe $kind]} {
            set value [uplevel 1 $script]
        } elseif {$place < [llength [dict get $recipe $kind]]} {
            set value [lindex [dict get $recipe $kind] $place]
        } else {
            ::mess::fail IO "the system was saved without this file, and can read no other"
        }
        dict lappend kept $kind $value
        return $value
    }
}
