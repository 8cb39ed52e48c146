# The folder that holds a trained system and its speakers:
#   system.mess                      the recipe, the background and the calibration
#   speakers/KEY/speaker.mess        a speaker's name and voiceprint, and which file has their features
#   speakers/KEY/features-*.mess     one for each band, kept so that a later enrolment can add to them
#   speakers/cohort.mess             the voiceprints of the cohort
#   speakers/.order                  the keys, in the order of enrolment
#   lock
#
# A speaker exists if their speaker.mess does, and every change to one ends by replacing or deleting
# that file in one step. Writers take turns by the lock. Readers need none.

namespace eval ::mess::store {
    variable format {trained system 2}
    variable record_keys {name model features files seconds training}

    proc system_file {folder} {
        if {[file isdirectory $folder] && ![file executable $folder] ||
            [file isdirectory $folder/speakers] && ![file readable $folder/speakers]} {
            ::mess::fail IO "cannot read \"$folder\": its voices are private to their owner, who can open them to a group"
        }
        if {![file isfile $folder/system.mess]} {
            ::mess::fail IO "\"$folder\" is not a trained system: make one with \"mess train\" or \"mess init\""
        }
        return $folder/system.mess
    }

    proc load_system {folder} {
        variable format
        set trained [mess load [system_file $folder]]
        switch -- [expr {[dict exists $trained format] ? [dict get $trained format] : ""}] $format {} \
            {trained system 1} {dict set trained strangers [strangers_in_format_1 {*}[dict get $trained weights]]} \
            default {::mess::fail FORMAT "\"$folder\" is not a trained system that this TclMess can use"}
        return $trained
    }

    # Format 1 did not keep how strangers score. Normalised scores and likelihood ratios put them at or
    # under 0; in calibrated ratios they lie from -8 to -2, with a variance of about as much.
    proc strangers_in_format_1 {slope offset} {
        set ratio [expr {min(max($offset, -8), -2)}]
        dict create -mean [expr {($ratio - $offset) / $slope}] -deviation [expr {sqrt(-1.2 * $ratio) / $slope}]
    }

    proc save_system {folder trained} {
        variable format
        if {![file exists $folder]} {
            ::mess::files::make_folder $folder
            ::mess::files::on_disk {file attributes $folder -permissions go-rwx}
        }
        mess save [dict replace $trained format $format] $folder/system.mess
    }

    # The folders of the speakers, in the order in which they enrolled. Where that is not known, as in
    # format 1 or after a killed enrolment, they come last. Such an enrolment may also have left a
    # folder that has no speaker.
    proc homes {folder} {
        system_file $folder
        set keys [lsort [glob -nocomplain -tails -types d -directory $folder/speakers *]]
        if {[catch {list {*}[mess load $folder/speakers/.order]} order]} {
            set order {}
        }
        foreach key $keys {
            set unplaced($key) {}
        }
        lmap key [list {*}$order {*}$keys] {
            if {![info exists unplaced($key)]} continue
            unset unplaced($key)
            string cat $folder/speakers/$key
        }
    }

    # The folder that has the speaker of that name, or else the one that is to have them.
    proc home {folder name} {
        set places [places $folder $name]
        foreach home $places {
            if {[file exists $home/speaker.mess]} {
                return $home
            }
        }
        lindex $places 1
    }

    proc places {folder name} {
        lmap key [::mess::names::keys $name] {string cat $folder/speakers/$key}
    }

    # The speaker's record, or nothing: they may be removed at any moment.
    proc record {home} {
        variable record_keys
        try {
            set record [mess load $home/speaker.mess]
        } trap {MESS IO} {message details} {
            if {[file exists $home/speaker.mess]} {
                return -options $details $message
            }
            return
        } trap {MESS FORMAT} message {
            reject_damaged $message
        }
        if {[catch {dict size [dict filter $record key {*}$record_keys]} count] || $count < [llength $record_keys]} {
            reject_damaged "\"$home/speaker.mess\" does not hold a speaker"
        }
        if {[file tail $home] ni [::mess::names::keys [name $record]]} {
            reject_damaged "\"$home\" holds another speaker, \"[name $record]\""
        }
        return $record
    }

    proc name {record} {
        ::mess::names::from_spelling [dict get $record name]
    }

    proc features {home record} {
        try {
            mess load $home/[file tail [dict get $record features]]
        } trap {MESS IO} message - trap {MESS FORMAT} message {
            reject_damaged $message
        }
    }

    # As ::mess::verifier::speech.
    proc speech {home record} {
        set speech [dict create features [features $home $record] seconds [dict get $record seconds]]
        if {[dict exists $record wide]} {
            dict set speech wide [speech $home [dict get $record wide]]
        }
        return $speech
    }

    proc reject_damaged {problem} {
        ::mess::fail FORMAT "$problem; enrolling the speaker again with -replace mends that"
    }

    proc cohort_file {folder} {
        return $folder/speakers/cohort.mess
    }

    # A dict of its `voices`, and of whether the background is declared as `matched` to the setting.
    proc cohort {folder training} {
        if {[file exists [cohort_file $folder]]} {
            set cohort [mess load [cohort_file $folder]]
            if {[dict exists $cohort training] && [dict get $cohort training] eq $training} {
                return $cohort
            }
        }
        empty_cohort $training
    }

    proc empty_cohort {training} {
        dict create voices {} matched 0 training $training
    }

    # Runs the body, in which the four procs that follow may be used.
    proc changing {folder body} {
        system_file $folder
        ::mess::library locked $folder/lock {
            ::mess::privacy::protect $folder
            try {
                uplevel 1 $body
            } finally {
                # A change that has taken effect must not fail over what comes after it.
                or_left_out "the clearing up" {::mess::files::on_disk {sweep $folder}}
            }
            or_left_out "the order of the speakers" {
                ::mess::privacy::save [lmap home [homes $folder] {file tail $home}] $folder/speakers/.order
            }
        }
    }

    proc put {home record speech} {
        ::mess::privacy::make_folder $home
        foreach band {{} wide} {
            if {![dict exists $speech {*}$band features]} continue
            dict set record {*}$band features features-[::mess::files::unique].mess
            ::mess::privacy::save [dict get $speech {*}$band features] $home/[dict get $record {*}$band features]
        }
        put_record $home $record
    }

    proc put_record {home record} {
        ::mess::privacy::save $record $home/speaker.mess
    }

    proc put_cohort {folder cohort} {
        ::mess::privacy::save $cohort [cohort_file $folder]
    }

    proc remove {home} {
        ::mess::files::on_disk {file delete -force -- $home/speaker.mess $home}
    }

    # Deletes what no speaker needs: features that were replaced, and whatever a failed or killed
    # change left, of any speaker.
    proc sweep {folder} {
        file delete -- {*}[glob -nocomplain -directory $folder/speakers .mess-*]
        foreach home [homes $folder] {
            if {![file executable $home]} continue
            if {![file exists $home/speaker.mess]} {
                file delete -force -- $home
                continue
            }
            set files [glob -nocomplain -tails -directory $home features-*.mess .mess-*]
            set unused [lsearch -all -inline $files .mess-*]
            if {[llength $files] > 1 && ![catch {feature_files [record $home]} kept] && [lindex $kept 0] in $files} {
                set unused [lmap file $files {if {$file in $kept} continue; set file}]
            }
            file delete -- {*}[lmap file $unused {string cat $home/$file}]
        }
    }

    proc feature_files {record} {
        list [dict get $record features] {*}[if {[dict exists $record wide]} {feature_files [dict get $record wide]}]
    }

    # What the script gives. If one of its files cannot be used, a warning and nothing.
    proc or_left_out {what script} {
        try {
            uplevel 1 $script
        } trap MESS message {
            ::mess::progress::warn "$what is left out: $message"
            return
        }
    }
}
