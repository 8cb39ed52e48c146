# usage: tclsh8.6 man.tcl PACKAGES FOLDER
# Writes the man pages from "mess describe".

lassign $argv packages folder
set auto_path [linsert $auto_path 0 $packages]
set version [package require Mess]
::mess::load_library

set modules [::mess::library packages]
set manual "The manual, with examples, is in share/doc/tclmess/doc under the same prefix; start at guides/tutorial.md."

proc escaped {text} {
    set text [string map {\\ \\e - \\- ' \\(aq ` \\(ga ~ \\(ti ^ \\(ha} $text]
    return \\&[join [lmap character [split $text ""] {
        scan $character %c code
        expr {$code < 128 ? "$character" : [format {\[u%04X]} $code]}
    }] ""]
}

proc tagged {name placeholder meaning} {
    return ".TP\n\\fB[escaped $name]\\fP \\fI[escaped $placeholder]\\fP\n[escaped $meaning]\n"
}

# In a shell, a command's result cannot go into a variable.
proc entry {command {omit {}}} {
    set about [mess describe {*}$command]
    dict with about {}
    set text ".SS [escaped $command]\n[escaped [string map $omit $synopsis]]\n.PP\n"
    append text [escaped $summary[expr {$maps ? " Maps over lists." : ""}]] \n
    dict for {name option} $options {
        dict with option {}
        append text [tagged $name $value $help[expr {$default eq "" ? "" : " (default $default)"}]]
    }
    return $text
}

proc page_of {module} {
    expr {$module eq "Mess" ? "mess" : "mess-[string tolower $module]"}
}

proc write_page {name section summary parts} {
    set others [lsearch -all -inline -not -exact \
        [list mess(1) {*}[lmap module [dict keys $::modules] {string cat [page_of $module] (3tcl)}]] ${name}($section)]
    set text ".TH [string toupper $name] $section \"\" \"TclMess $::version\" TclMess\n.ad l\n.nh\n"
    append text ".SH NAME\n$name \\- $summary\n"
    dict for {heading body} $parts {
        append text ".SH $heading\n[string trimright $body]\n"
    }
    append text ".SH SEE ALSO\n[escaped [join $others {, }]]\n.PP\n[escaped $::manual]\n"
    set path [file join $::folder man[string index $section 0] $name.$section]
    file mkdir [file dirname $path]
    ::mess::library write $path $text
}

write_page mess 1 "speaker verification: experiments, enrolment and decisions" [list \
    SYNOPSIS [escaped "mess subcommand operand ... ?-option value ...?"] \
    DESCRIPTION [escaped "Each subcommand is the Tcl command of the same name. Results go to standard output, and\
        warnings and progress to standard error. Options take one dash or two. A corpus is a folder with a\
        sub-folder of audio for each speaker, or Kaldi data directories."] \
    SUBCOMMANDS [join [lmap name [list {*}[dict keys [::mess::program::subcommands]] help] {
        entry "mess $name" {" ?resultVar?" ""}
    }] ""][string cat ".SS mess version\nPrints the version.\n"] \
    "EXIT STATUS" [escaped "0 on success, 1 if verify rejects or identify finds nobody, and 2 after an error."] \
    ENVIRONMENT [tagged MESS_TRACE "" "If set, an error also prints where in the scripts it arose."]]

dict for {module summary} $modules {
    set word [string tolower $module]
    set commands [dict keys [mess describe $word]]
    write_page [page_of $module] 3tcl "Tcl commands for $summary" [list \
        SYNOPSIS "package require $module\n.PP\n[escaped "$word verb operand ... ?-option value ...? ?resultVar?"]" \
        COMMANDS [join [lmap command $commands {entry $command}] ""]]
}
