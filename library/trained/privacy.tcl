# Who may read voices. The folder speakers/ of a trained system and all in it belong to their owner
# alone, unless the system's folder was opened to its group, which then has the same rights to them.

namespace eval ::mess::privacy {
    # Brings speakers/ into line with the system's folder.
    proc protect {folder} {
        set top $folder/speakers
        ::mess::store::on_disk {
            file stat $folder system
            set rights [group_rights $system(mode)]
            file mkdir $top
            file stat $top old
            if {($old(mode) & 0o77) != $rights || $rights && $old(gid) != $system(gid)} {
                # New files take the folder's group, whoever makes them.
                set mode [expr {$rights ? 0o2700 | $rights : 0o700}]
                restrict_all $top $mode $system(gid)
                restrict $folder/lock $mode $system(gid)
            }
        }
    }

    # What a usual umask gives to the group, it also gives to everyone: that opens nothing on purpose.
    proc group_rights {mode} {
        expr {($mode >> 3 & ~$mode & 7) || ($mode & 0o2000) ? $mode & 0o70 : 0}
    }

    proc restrict_all {path mode group} {
        restrict $path $mode $group
        foreach entry [glob -nocomplain -directory $path * .order] {
            restrict_all $entry $mode $group
        }
    }

    # Only its owner can change a file. What other members of the group made is shut in by the folder.
    proc restrict {path mode group} {
        if {![file owned $path]} return
        if {$mode & 0o70} {
            file attributes $path -group $group
        }
        file attributes $path -permissions [expr {$mode & ([file isdirectory $path] ? 0o2770 : 0o660)}]
    }

    # Gives a new file or folder the rights of the folder that it is in.
    proc inherit {path} {
        file stat [file dirname $path] parent
        restrict $path $parent(mode) $parent(gid)
    }

    proc make_folder {path} {
        ::mess::store::on_disk {
            file mkdir $path
            inherit $path
        }
    }

    # As "mess save". That keeps the rights of the file that it replaces, so an empty one sets them first.
    proc save {value file} {
        set draft [file dirname $file]/.mess-draft
        ::mess::store::on_disk {
            close [open $draft w 0o600]
            inherit $draft
        }
        mess save $value $draft
        ::mess::store::on_disk {file rename -force $draft $file}
    }
}
