# Utterances are a dict from each id to a dict of its `source`, its `speaker` and, in a Kaldi data
# directory, its `recording`.

namespace eval ::mess::utterances {
    proc new {source speaker} {
        dict create source $source speaker $speaker
    }

    proc all_sources {utterances} {
        ::mess::dicts::each source [dict values $utterances]
    }

    proc sources {utterances ids} {
        lmap id $ids {dict get $utterances $id source}
    }

    # A dict from each speaker to the ids of their utterances.
    proc by_speaker {utterances} {
        set speakers {}
        dict for {id utterance} $utterances {
            dict lappend speakers [dict get $utterance speaker] $id
        }
        return $speakers
    }

    proc speakers {utterances} {
        dict keys [by_speaker $utterances]
    }

    # The utterances of other speakers than the keys of the dict.
    proc without {utterances speakers} {
        dict filter $utterances script {- utterance} {expr {![dict exists $speakers [dict get $utterance speaker]]}}
    }

    # The ids, in lists that share a `folder` or a `recording`. A command's folder is that of its first file.
    proc group {utterances ids by} {
        set groups {}
        foreach id $ids {
            set utterance [dict get $utterances $id]
            if {$by eq "folder"} {
                dict lappend groups [file dirname [lindex [::mess::sources::files [dict get $utterance source]] 0]] $id
            } else {
                dict lappend groups [dict get [dict merge [list recording $id] $utterance] recording] $id
            }
        }
        dict values $groups
    }
}
