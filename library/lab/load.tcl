# Reads the lab into an interpreter. A new one gets the very Mess that lies beside this file.

apply {{folder} {
    if {[package provide Mess] eq ""} {
        set dir [file dirname $folder]
        source [file join $dir pkgIndex.tcl]
        package require Mess
    }
    ::mess::load_library
    if {[namespace which ::mess::lab::Window] eq ""} {
        ::mess::plot::load
        ::mess::read_scripts lab {setting link window}
    }
}} [file dirname [file normalize [info script]]]
