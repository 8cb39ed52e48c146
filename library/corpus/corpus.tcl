# Reading a corpus, in any of the layouts of doc/guides/corpora.md. The result is a dict:
#   train, enroll, test   their utterances; see utterances.tcl
#   trials                from the name of each trial list to its key
#   groups                of models and the tests that meet them; needed where there is only an index, and so no key
#   tried                 a dict whose keys are the speakers that the trials involve, where known
#   files                 the lists that were read
#   remarks               entries of a result, on what was passed over; see remarks.tcl
#   sexes                 from speaker to m or f, where known

namespace eval ::mess::corpus {
    variable options {
        {-trials     file   "" "a trial list to use in place of the corpus's own"}
        {-background folder "" "background speakers to use in place of the corpus's own"}
        {-features   ?bool? "" "use feats.scp, even where there is a wav.scp"}
        {-commands   ?bool? "" "run the shell commands in wav.scp"}
    }
    variable defaults {-trials "" -background "" -features "" -commands ""}

    proc read {folder {options {}}} {
        ::mess::remarks::collecting ledger {
            set files [::mess::library recording {set corpus [by_layout $folder $options]}]
        }
        dict replace $corpus files $files remarks [::mess::remarks::entries $ledger]
    }

    proc by_layout {folder options} {
        variable defaults
        set options [dict merge $defaults $options]
        ::mess::background::require_folder $folder
        set other [dict get $options -background]
        set background [if {$other ne ""} {set other} else {string cat $folder/train}]
        dict set options -features [::mess::kaldi::uses_features [list $folder $folder/enroll $folder/test $background] $options]
        set lists [trial_lists $folder $options]
        if {[::mess::kaldi::is_data $folder/enroll] || [::mess::kaldi::is_data $folder/test]} {
            if {![dict size $lists]} {
                set lists [trial_lists $folder/test $options]  ;# where Kaldi's recipes keep them
            }
            set corpus [read_kaldi $folder $background $lists $options]
        } elseif {[dict size $lists]} {
            set corpus [::mess::protocol::read $folder $lists $options]
        } else {
            set corpus [::mess::folder::read $folder $options]
        }
        foreach part {train enroll test} {
            require_kind $folder [dict get $corpus $part] [dict get $options -features]
        }
        return $corpus
    }

    proc require_kind {folder utterances wants_features} {
        dict for {- utterance} $utterances {
            if {$wants_features && ![::mess::sources::are_features [list [dict get $utterance source]]]} {
                ::mess::fail FORMAT "every part of \"$folder\" needs a feats.scp, if features are to be used in any"
            }
            break
        }
    }

    # A dict from the name of each trial list to its file. NIST's indexes count only where there is no key.
    proc trial_lists {folder options} {
        if {[set file [dict get $options -trials]] ne ""} {
            # The corpus's own are not used, but no output may replace them either.
            ::mess::library reading [dict values [trial_lists $folder {-trials ""}]]
            return [dict create [::mess::files::tail $file] $file]
        }
        set files [concat {*}[lmap name [::mess::listing::entries $folder] {list $name $folder/$name}]]
        if {[llength [::mess::nist::enrolment_tables $folder]]} {
            set files [::mess::nist::documents $folder]
        }
        lassign {} keys indexes
        dict for {name file} $files {
            if {[regexp -nocase {(~|\.bak|\.scores?)$} $name] || ![file isfile $file]} continue
            if {[::mess::nist::is_index $name]} {
                dict set indexes $name $file
            } elseif {[regexp -nocase {^(trials|veri_test|list_test|vox1_[oeh])|trial_?key|\.key$} $name]} {
                dict set keys $name $file
            }
        }
        expr {[dict size $keys] ? $keys : $indexes}
    }

    proc read_kaldi {folder background lists options} {
        set corpus [dict create trials {} sexes [::mess::kaldi::read_sexes $folder/enroll]]
        dict set corpus train [::mess::background::read $background $options]
        dict set corpus enroll [::mess::kaldi::utterances $folder/enroll $options]
        dict set corpus test [::mess::kaldi::utterances $folder/test $options 0]
        set models [::mess::utterances::speakers [dict get $corpus enroll]]
        set tests [dict keys [dict get $corpus test]]
        if {![dict size $lists]} {
            ::mess::fail IO "the corpus \"$folder\" has no trial list: no file in it or in its test/ is named trials*,\
                and -trials names none"
        }
        dict set corpus trials [dict map {- file} $lists {det key $file -models $models -tests $tests}]
        dict set corpus groups [det groups [dict values [dict get $corpus trials]]]
        foreach group [dict get $corpus groups] {
            foreach speaker [list {*}[lindex $group 0] {*}[lmap id [lindex $group 1] {dict get $corpus test $id speaker}]] {
                dict set corpus tried $speaker {}
            }
        }
        return $corpus
    }
}
