#include "binding/package.h"
#include "form/tables.h"

namespace mess::tcl {
namespace {

void add_form_commands(Table& table) {
  add_audio_commands(table);
  add_analysis_commands(table);
  add_channel_commands(table);
  add_modulation_commands(table);
  add_projection_commands(table);
  add_temporal_commands(table);
  add_recursion_commands(table);
}

const Package form_package("Form", "audio, short-term analysis and temporal filters",
                           add_form_commands);

}  // namespace
}  // namespace mess::tcl
