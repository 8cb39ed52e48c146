# What a run left out or allowed, which every table, page, CSV file and plot of its results must say.
#
# A result has each remark that applies as an entry of its own: a count, or a list of what it concerns.

namespace eval ::mess::remarks {
    # For each: whether it is a count, a list or a list that its note leaves out, its column's heading, and its note.
    variable kinds {
        overlap      {list  "overlaps allowed"  "OVERLAP ALLOWED: the system has heard what it is tested on, so these error rates are too low:"}
        reversed     {count "sign reversed?"    "An EER over 50% is worse than chance: the sign of the scores looks reversed. Higher must mean more alike, so negate distances."}
        unreadable   {list  "unreadable files"  "Unreadable, and left out:"}
        left_out     {count "trials left out"   "Trials left out: those that have no score."}
        unscored     {count "trials not scored" "Trials not scored: those that the key marks with N, as NIST does not score them."}
        silent_tests {names "silent tests"      "Silent tests: those in which no speech was found."}
        rejected     {count "trials rejected"   "Trials rejected: those with the score that stands for no speech, -1e30 or -30, which count as rejections."}
        silent       {list  "silent files"      "No speech was found in:"}
        narrow       {names "narrow-band files" "Narrow-band files: those with next to nothing above 4 kHz, which were taken in the wide band with the rest."}
        narrowed     {list  "narrow-band parts" "Only the band below 4 kHz was used, although some recordings reach higher. These have next to nothing above it:"}
        passed_over  {list  "files passed over" "Passed over:"}
        withheld     {list  "speakers withheld" "Withheld from the background, as the trials involve them:"}
    }

    # While `collecting`: a dict from kinds, and then from what each remark concerns, to its text.
    variable ledger {}
    variable is_open 0

    # Runs the body, and sets the variable to its ledger.
    proc collecting {variable body} {
        variable ledger
        variable is_open
        upvar 1 $variable collected
        set outer [list $is_open $ledger]
        lassign {1 {}} is_open ledger
        try {
            uplevel 1 $body
        } finally {
            set collected $ledger
            lassign $outer is_open ledger
        }
    }

    # Returns whether it is news.
    proc note {kind subject text} {
        variable ledger
        variable is_open
        if {!$is_open || [has $kind $subject]} {
            return 0
        }
        dict set ledger $kind $subject $text
        return 1
    }

    proc has {kind subject} {
        variable ledger
        dict exists $ledger $kind $subject
    }

    # Takes on another process's ledger.
    proc adopt {other} {
        variable ledger
        dict for {kind subjects} $other {
            dict update ledger $kind own {set own [dict merge [lappend own] $subjects]}
            unset own
        }
    }

    # What has been noted since the ledger was that one.
    proc since {earlier} {
        variable ledger
        dict map {kind subjects} $ledger {
            if {[dict exists $earlier $kind]} {
                set subjects [dict remove $subjects {*}[dict keys [dict get $earlier $kind]]]
            }
            if {![dict size $subjects]} continue
            set subjects
        }
    }

    # A ledger as entries of a result.
    proc entries {ledger} {
        variable kinds
        dict map {- subjects} [dict filter $ledger key {*}[dict keys $kinds]] {lsort -unique [dict values $subjects]}
    }

    # The remarks of a list of results as one. Lists are joined. Counts add up over trial lists; for several
    # systems on one trial list, `combine` is their maximum.
    proc pooled {results {combine tcl::mathop::+}} {
        variable kinds
        dict map {kind form} $kinds {
            set values [lmap result $results {
                if {![dict exists $result $kind]} continue
                dict get $result $kind
            }]
            if {![llength $values]} continue
            if {[lindex $form 0] eq "count"} {$combine {*}$values} else {lsort -unique [concat {*}$values]}
        }
    }

    # A dict from the heading of each to its number.
    proc counts {results} {
        variable kinds
        set counts {}
        dict for {kind value} [pooled $results] {
            lassign [dict get $kinds $kind] form heading
            dict set counts $heading [expr {$form eq "count" ? $value : [llength $value]}]
        }
        return $counts
    }

    proc notes {results} {
        variable kinds
        dict values [dict map {kind value} [pooled $results] {
            lassign [dict get $kinds $kind] form - note
            string cat $note [if {$form eq "list"} {listing $value}]
        }]
    }

    # For a line under the title of a plot. Counts differ among results, so it has only the headings.
    proc brief {results} {
        join [dict keys [counts $results]] {, }
    }

    proc on_figures {figures results} {
        set brief [dict filter [list remark [brief $results]] value ?*]
        lmap figure $figures {dict merge $figure $brief}
    }

    # Lines for a message.
    proc listing {items} {
        set most 20
        if {[llength $items] > $most} {
            set items [lreplace $items $most end "and [expr {[llength $items] - $most}] more"]
        }
        return "\n  [join $items "\n  "]"
    }

    proc refuse_unreadable {result kept} {
        set files [dict get $result unreadable]
        ::mess::fail FORMAT "there is no error rate, as [llength $files] of the recordings could not be read. Mend them, or give\
            -skip-unreadable to leave their trials out.$kept[listing $files]"
    }

    # A score file has comments only for what an option has allowed, since other tools do not expect any.
    proc as_comments {entries} {
        concat {*}[lmap {kind items} [dict filter $entries key overlap unreadable] {
            lmap item $items {string cat "TclMess $kind: " [string map {\n { } \r { }} $item]}
        }]
    }

    proc from_comments {file} {
        set entries {}
        if {[file isfile $file] && [file readable $file]} {
            set channel [open $file]
            while {[gets $channel line] >= 0 && [regexp {^# TclMess (overlap|unreadable): (.*)} $line -> kind item]} {
                dict lappend entries $kind $item
            }
            close $channel
        }
        return $entries
    }
}
