# Background speakers, from a folder of their own.

namespace eval ::mess::background {
    # Only background utterances: all of a data directory or plain folder, or of its train/ if it has one.
    proc read {folder options} {
        require_folder $folder
        if {[::mess::kaldi::is_data $folder]} {
            return [::mess::kaldi::utterances $folder $options]
        }
        if {[file isdirectory $folder/train]} {
            foreach name [if {![::mess::kaldi::is_data $folder/train]} {::mess::listing::folders $folder}] {
                if {$name ni {train enroll test}} {
                    ::mess::remarks::note passed_over $folder/$name "\"$folder/$name\", as the background is train/ alone"
                }
            }
            return [read $folder/train $options]
        }
        set folders [::mess::listing::speaker_folders $folder]
        set names [dict keys [lindex $folders 1]]
        if {[dict size $folders] == 1 && [llength $names] == 1 &&
                [llength [::mess::listing::folders [set inner [lindex $folders 0]/[lindex $names 0]]]] > 1} {
            ::mess::fail FORMAT "\"$folder\" has one sub-folder with audio, which would be its only speaker: if the speakers\
                are a level down, name \"$inner\""
        }
        ::mess::listing::utterances $folders
    }

    proc require_folder {folder} {
        if {[file isfile $folder]} {
            ::mess::fail IO "cannot read the corpus \"$folder\": it is a file, and a corpus is a folder"
        }
        if {![file isdirectory $folder]} {
            ::mess::fail IO "cannot read the corpus \"$folder\": no such folder"
        }
    }

    # The same for a folder that the user named, less the keys of the dict. Whoever is taken out is worth a remark.
    proc withheld {folder options speakers} {
        set utterances [read $folder $options]
        foreach speaker [::mess::dicts::among $speakers [::mess::utterances::speakers $utterances]] {
            ::mess::remarks::note withheld $speaker $speaker
        }
        ::mess::utterances::without $utterances $speakers
    }
}
