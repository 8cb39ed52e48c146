# Opens a system in a safe interpreter that has only the numeric commands. A trained system's script
# comes out of a file from anywhere, so it must reach no other file.

namespace eval ::mess::sandbox {
    # Runs the body with two variables set: to the open system, and to its front end.
    proc with {system_variable front_variable recipe body} {
        upvar 1 $system_variable system $front_variable front
        ::mess::system::with system $recipe {
            set front [checked [$system front_end]]
            uplevel 1 [list mess scope $body]
        } ::mess::sandbox::confine
    }

    # The interpreter's command is in the system's namespace, so the two go together.
    proc confine {name} {
        set safe [interp create -safe $name]
        foreach command {after clock interp update vwait} {
            $safe hide $command
        }
        $safe eval {namespace delete ::tcl::clock}
        $safe alias ::mess::require_module ::mess::sandbox::require_module $safe
        $safe eval {package unknown ::mess::require_module}
        equip $safe
        return $safe
    }

    proc equip {safe} {
        foreach package [dict keys [::mess::library packages]] {
            $safe eval [list package provide $package [package present Mess]]
        }
        ::mess::library equip $safe
    }

    # The only other packages that a script can have are the modules of this TclMess.
    proc require_module {safe name args} {
        package require mess::modules
        equip $safe
        if {$name eq "Net"} {
            package require Net  ;# for its message, if it was not built
        }
    }

    # The front end is run outside the sandbox, so it may be a short-term analysis and no other
    # command, and has no odd word that would name a result variable.
    proc checked {front} {
        set options [lassign [dict get $front -analysis] verb]
        if {[catch {mess describe form $verb} about] || [dict get $about analysis] ne $verb} {
            ::mess::fail VALUE "\"analysis\" must name a short-term analysis such as fbank, not \"$verb\""
        }
        ::mess::options::require [dict replace $front -analysis $options] dict {-analysis -detector -squeeze}
        return $front
    }
}
