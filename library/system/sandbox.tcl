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
        foreach package [dict keys [::mess::library packages]] {
            $safe eval [list package provide $package [package present Mess]]
        }
        ::mess::library equip $safe
        return $safe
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
