# A command's outputs, which must be writable, and be neither one of its inputs nor one another.
#
# Inputs are not listed here. While the command runs, its outputs cannot be read under any name, and
# every list, header and system file is read before the work starts.

namespace eval ::mess::outputs {
    # Above 0 while a guarded output already exists.
    variable are_at_risk 0

    # Runs the body. The outputs are a dict from options to lists of files.
    proc guarding {outputs body} {
        set guarded {}
        dict for {option files} $outputs {
            foreach file $files {
                dict for {other words} $guarded {
                    if {![string match "$option *" $words] && [::mess::library same $file $other]} {
                        ::mess::fail ARGS "$words and $option would both write \"$file\""
                    }
                }
                dict set guarded $file "$option \"$file\""
            }
        }
        if {1 ni [lmap file [dict keys $guarded] {file isfile [::mess::files::path $file]}]} {
            return [uplevel 1 $body]
        }
        variable are_at_risk
        incr are_at_risk
        try {
            ::mess::library guarding $guarded {uplevel 1 $body}
        } finally {
            incr are_at_risk -1
        }
    }

    # Each of the next four gives the files that a value of an option stands for.

    proc file_alone {file} {
        require_writable $file
        if {[::mess::files::is_audio $file] && [file exists $file]} {
            ::mess::fail ARGS "the output would replace \"$file\", which is a recording: choose another name"
        }
        list $file
    }

    proc scores {file} {
        list {*}[file_alone $file] [::mess::files::variant_of $file simulated]
    }

    proc tables {file} {
        list {*}[file_alone $file] {*}[numbered [file dirname $file] [file tail [file rootname ./$file]]- [file extension $file]]
    }

    proc plots {folder} {
        list $folder {*}[numbered $folder "" .svg]
    }

    proc numbered {folder before after} {
        lmap file [glob -nocomplain -directory $folder *\[0-9\]*] {
            set name [string range $file [string last / $file]+1 end]
            set number [string range $name [string length $before] end-[string length $after]]
            if {![string is digit -strict $number] || $name ne "$before$number$after"} continue
            set file
        }
    }

    proc require_writable {file} {
        set place [::mess::files::path $file]
        set is_folder [file isdirectory $place]
        if {![file exists $place]} {
            set place [file dirname $place]/.
        }
        if {$is_folder || ![file writable $place]} {
            ::mess::fail IO "cannot write \"$file\": it must be a file in a folder that exists and is writable"
        }
    }
}
