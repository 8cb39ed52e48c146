# The shared folder of one run:
#   jobs/            for each array, its script, its list of tasks and their logs
#   tasks/run        the setup of the stages, and the recipe of the system
#   tasks/NAME/      what a task saved, and then "done" with its result
#   lock
#
# Every file appears in one step, but on another machine it may appear late.

namespace eval ::mess::cluster::work {
    # NFS remembers for up to a minute that a file was missing.
    variable late_seconds 70

    # Runs the body while no other process uses the folder, which is removed if the body succeeds.
    proc hold {folder body} {
        while 1 {
            ::mess::files::make_folder $folder
            if {![file owned $folder]} {
                ::mess::fail IO "cannot work in \"$folder\": it belongs to another user"
            }
            set held 0
            ::mess::library locked $folder/lock {
                # Unless the run that was waited for has removed the folder.
                if {[file exists $folder/lock]} {
                    set held 1
                    ::mess::files::on_disk {file mkdir $folder/jobs $folder/tasks}
                    try {
                        set result [uplevel 1 $body]
                    } on error {message details} {
                        if {[dict get $details -errorcode] ne {MESS CANCELLED}} {
                            leave $folder
                        }
                        return -options $details $message
                    }
                    remove $folder
                }
            }
            if {$held} {
                return $result
            }
        }
    }

    # After a failure, the folder stays unless no task ever started.
    proc leave {folder} {
        if {[llength [glob -nocomplain -directory $folder tasks/*/* jobs/*.log]]} {
            ::mess::progress::warn "the logs and the finished tasks stay in \"$folder\", where the same command resumes"
        } else {
            remove $folder
        }
    }

    # A file that somebody else has put there stays, and so does the folder.
    proc remove {folder} {
        catch {file delete -force $folder/jobs $folder/tasks $folder/lock}
        catch {file delete $folder}
    }

    # Reading a folder makes a network file system look at it afresh.
    proc is_there {file} {
        if {![file exists $file]} {
            set folder [file dirname $file]
            glob -nocomplain -directory [if {[file exists $folder]} {set folder} else {file dirname $folder}] .none*
        }
        file exists $file
    }

    # Returns the file's name once it shows, or once it is too late.
    proc awaited {file} {
        variable late_seconds
        set deadline [expr {[clock seconds] + $late_seconds}]
        while {![is_there $file] && [clock seconds] < $deadline} {
            after 200
        }
        return $file
    }

    proc load {file} {
        mess load [awaited $file]
    }

    # Names and paths go in text files, since "mess save" would take a word such as mx#1 for a handle.
    proc save_text {text file} {
        ::mess::library write $file $text
    }

    proc load_text {file} {
        ::mess::files::read_text [awaited $file]
    }

    # A dict from names to values with objects in them.
    proc save_dict {dict file} {
        save_text [dict keys $dict] $file.names
        mess save [dict values $dict] $file
    }

    proc load_dicts {files} {
        set dict {}
        foreach file $files {
            foreach name [load_text $file.names] value [load $file] {
                dict set dict $name $value
            }
        }
        return $dict
    }
}
