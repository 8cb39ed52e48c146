# Corpora whose trial lists say what is enrolled and tested, as VoxCeleb's and NIST's do.

namespace eval ::mess::protocol {
    proc read {folder lists options} {
        set asked [trials $lists]
        lassign {} models tests
        foreach group [dict get $asked groups] {
            foreach model [lindex $group 0] {
                dict set models $model {}
            }
            lappend tests {*}[lindex $group 1]
        }
        set models [lsort [dict keys $models]]
        set training [::mess::nist::enrolment_tables $folder]
        if {[llength $training]} {
            set corpus [::mess::nist::read $folder $training $models $tests]
        } elseif {[::mess::kaldi::is_data $folder]} {
            set corpus [from_data $folder $models $tests $options]
        } else {
            set corpus [from_paths $folder $models $tests [dict values [dict get $asked trials]]]
        }
        require_audio $corpus $lists $models $tests
        dict replace [dict merge [dict remove $corpus others] $asked] train [background $folder $corpus $options]
    }

    # The keys, and the groups of "det groups". An index has no answers, and so gives groups alone.
    proc trials {lists} {
        set indexes [indexes $lists]
        if {![llength $indexes]} {
            set keys [dict map {- file} $lists {det key $file}]
            return [dict create trials $keys groups [det groups [dict values $keys]]]
        }
        if {[llength $indexes] > 1} {
            ::mess::fail VALUE "there are several indexes and no key: choose one of [join [dict keys $lists] {, }] with -trials"
        }
        dict create trials {} groups [dict get [det index [lindex $indexes 0]] groups]
    }

    proc indexes {lists} {
        dict values [dict filter $lists script {name -} {::mess::nist::is_index $name}]
    }

    proc require_audio {corpus lists models tests} {
        set enrolled [::mess::utterances::by_speaker [dict get $corpus enroll]]
        set missing [concat [::mess::dicts::lacking $enrolled $models] [::mess::dicts::lacking [dict get $corpus test] $tests]]
        if {[llength $missing] == 1 && ![llength [indexes $lists]]} {
            # Read again, a key gives the line.
            dict for {- file} $lists {
                det key $file -models [dict keys $enrolled] -tests [dict keys [dict get $corpus test]]
            }
        }
        if {[llength $missing]} {
            ::mess::fail FORMAT "there is no audio for these models and tests of\
                \"[join [dict values $lists] {", "}]\":[::mess::remarks::listing $missing]"
        }
    }

    # Each layout gives enroll, test, sexes and tried; and `others`, a command that gives the corpus's own background.

    # Names are paths through a speaker's folder. A file may have been converted since.
    proc from_paths {folder models tests keys} {
        set bases [expr {[string match /* [lindex $tests 0]] ? [list ""] : [bases $folder]}]
        set depth [tcl::mathfunc::max 0 {*}[lmap key $keys {::mess::library depth $key}]]
        set corpus [dict create enroll {} test {} sexes {} tried {}]
        set used {}
        set extensions [::mess::library extensions]
        foreach part {enroll test} names [list $models $tests] {
            foreach name $names {
                set steps [split $name /]
                set level $depth
                while {$level + 2 < [llength $steps] && ([lindex $steps $level] eq "." || [::mess::listing::is_level [lindex $steps $level]])} {
                    incr level
                }
                if {[set file [find bases extensions $name]] ne ""} {
                    dict set used [join [list [lindex $bases 0] {*}[lrange $steps 0 $level-1]] /] {}
                } elseif {![dict size $used] && [incr missing] >= min(20, [llength $models] + [llength $tests])} {
                    ::mess::fail IO "the trials name recordings such as \"[lindex $tests 0]\", which \"$folder\" does not have"
                } else {
                    set file [lindex $bases 0]/$name
                }
                dict set corpus $part $name [::mess::utterances::new [list -file $file] $name]
                dict set corpus tried [lindex $steps $level] {}
            }
        }
        dict set corpus others [list apply {folders {
            ::mess::listing::utterances [concat {*}[lmap folder $folders {::mess::listing::speaker_folders $folder}]]
        }} [lsort [dict keys $used]]]
    }

    # The folder, and those below it from which paths may start.
    proc bases {folder} {
        concat [list $folder] {*}[lmap name [::mess::listing::entries $folder] {
            if {![::mess::listing::is_level $name] || ![file isdirectory $folder/$name]} continue
            bases $folder/$name
        }]
    }

    # The file of that name, if there is one. The base and the extension that had it move to the front
    # of their lists, as the next name is likely to be found there too.
    proc find {bases_variable extensions_variable name} {
        upvar 1 $bases_variable bases $extensions_variable extensions
        foreach extension [list "" {*}$extensions] {
            foreach base $bases {
                foreach file [list [if {$extension ne ""} {file rootname $base/$name} else {string cat $base/$name}]$extension \
                        $base/$name$extension] {
                    if {[file isfile $file]} {
                        set bases [list $base {*}[lsearch -all -inline -not -exact $bases $base]]
                        if {$extension ne ""} {
                            set extensions [list $extension {*}[lsearch -all -inline -not -exact $extensions $extension]]
                        }
                        return $file
                    }
                }
            }
        }
    }

    # Tests are utterances of one data directory, and models are its utterances or its speakers.
    proc from_data {folder models tests options} {
        set all [::mess::kaldi::utterances $folder $options]
        set speakers [::mess::utterances::by_speaker $all]
        set corpus [dict create enroll {} test {} tried {} sexes [::mess::kaldi::read_sexes $folder]]
        foreach id $tests {
            if {[dict exists $all $id]} {
                dict set corpus test $id [dict get $all $id]
                dict set corpus tried [dict get $all $id speaker] {}
            }
        }
        foreach model $models {
            set ids {}
            if {[dict exists $all $model]} {
                set ids [list $model]
            } elseif {[dict exists $speakers $model]} {
                set ids [lmap id [dict get $speakers $model] {
                    if {[dict exists $corpus test $id]} continue
                    set id
                }]
            }
            foreach id $ids {
                dict set corpus enroll [list $model $id] [dict replace [dict get $all $id] speaker $model]
                dict set corpus tried [dict get $all $id speaker] {}
            }
        }
        dict set corpus others [list lindex $all]
    }

    # Never a speaker whom the trials involve: that would flatter the system.
    proc background {folder corpus options} {
        set other [dict get $options -background]
        foreach name {background dev vox1_dev_wav} {
            if {$other eq "" && [file isdirectory $folder/$name]} {
                set other $folder/$name
            }
        }
        if {$other ne ""} {
            set utterances [::mess::background::withheld $other $options [dict get $corpus tried]]
        } else {
            set utterances [::mess::utterances::without [{*}[dict get $corpus others]] [dict get $corpus tried]]
        }
        if {![dict size $utterances]} {
            ::mess::fail EMPTY "\"$folder\" has no background speakers, who must be others than those in its trials:\
                name a folder of them with -background"
        }
        return $utterances
    }
}
