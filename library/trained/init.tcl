# "mess init": a verifier from a known network and the calibration that goes with it, with no corpus.

namespace eval ::mess::init {
    proc init {network folder options} {
        ::mess::training::require_room $folder [dict get $options -replace]
        ::mess::sandbox::with system - [::mess::recipe::new neural [list model $network]] {
            set recipe [$system recipe]
            set name [::mess::networks::calibrated_name [lindex [dict get $recipe needs] 0]]
            set entry [dict get $::mess::networks::known $name]
            set trained [dict merge [::mess::recipe::saved $recipe] [dict get $entry calibration] {background {}}]
            ::mess::training::save $folder [dict set trained wide background {}] 0
        }
        dict create network $name licence [dict get $entry licence]
    }

    proc show {result} {
        dict with result {}
        return "made a verifier from the network $network, whose licence is $licence"
    }

    ::mess::options::define {init network -out system} "Makes a verifier from a known network, with no corpus." \
        [list $::mess::training::replace_option] ::mess::init::init -files {network system} \
        -program {topic "Trained systems" show ::mess::init::show}
}
