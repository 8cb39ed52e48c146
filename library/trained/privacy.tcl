# Who may read voices. The folder speakers/ of a trained system and all in it belong to their owner
# alone, unless the system's folder was opened to its group, which then has the same rights to them.

namespace eval ::mess::privacy {
    # Brings speakers/ into line with the system's folder. Once it exists, that is for the folder's owner.
    proc protect {folder} {
        set top $folder/speakers
        ::mess::files::on_disk {
            file stat $folder system
            set rights [group_rights $system(mode)]
            # New files take the folder's group, whoever makes them.
            set like [dict replace [array get system] mode [expr {$rights ? 0o2700 | $rights : 0o700}]]
            if {![file exists $top] || [may_change $folder] && ![is_like $top $like]} {
                file mkdir $top
                restrict_all $top $like
                restrict $folder/lock $like
                if {$rights && [may_change $folder/system.mess] && [file type $folder/system.mess] eq "file"} {
                    file attributes $folder/system.mess -group $system(gid) -permissions g+r
                }
                if {![is_like $top $like]} {
                    ::mess::progress::warn "\"$top\" is a link or belongs to another account, and keeps its permissions"
                }
            }
        }
    }

    # The umask 022 gives the group nothing that everyone lacks, and so opens nothing on purpose.
    proc group_rights {mode} {
        expr {($mode >> 3 & ~$mode & 7) || ($mode & 0o2000) ? $mode & 0o70 : 0}
    }

    # `like` is a dict of the mode, uid and gid that a folder should have.
    proc is_like {path like} {
        file stat $path now
        dict with like {}
        expr {($now(mode) & 0o77) == ($mode & 0o77) && (!($mode & 0o70) || $now(gid) == $gid)}
    }

    proc is_root {} {
        expr {$::tcl_platform(user) eq "root"}
    }

    proc may_change {path} {
        expr {[is_root] || [file owned $path]}
    }

    proc restrict_all {path like} {
        restrict $path $like
        if {[file type $path] ne "directory"} return
        foreach entry [glob -nocomplain -directory $path * .order] {
            restrict_all $entry $like
        }
    }

    # What other members of the group made is shut in by the folder. What root makes is for the owner.
    # A link may lead anywhere, and is left alone.
    proc restrict {path like} {
        if {![may_change $path] || [file type $path] eq "link"} return
        dict with like {}
        if {[is_root] && [file owned $path]} {
            file attributes $path -owner $uid
        }
        if {$mode & 0o70} {
            file attributes $path -group $gid
        }
        file attributes $path -permissions [expr {$mode & ([file isdirectory $path] ? 0o2770 : 0o660)}]
    }

    # Gives a new file or folder the rights of the folder that it is in.
    proc inherit {path} {
        file stat [file dirname $path] parent
        restrict $path [array get parent]
    }

    proc make_folder {path} {
        ::mess::files::on_disk {
            file mkdir $path
            inherit $path
        }
    }

    # As "mess save". That keeps the rights of the file that it replaces, so an empty one shuts them first.
    proc save {value file} {
        set draft [file dirname $file]/.mess-[::mess::files::unique]
        ::mess::files::on_disk {close [open $draft {WRONLY CREAT EXCL} 0o600]}
        mess save $value $draft
        ::mess::files::on_disk {
            inherit $draft
            file rename -force $draft $file
        }
    }
}
