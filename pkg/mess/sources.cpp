#include "mess/sources.h"

#include <unistd.h>

#include <mutex>

#include "det/trials/key.h"
#include "form/audio_options.h"
#include "io/corpus/listing.h"
#include "io/corpus/overlap.h"
#include "io/corpus/wav_scp.h"
#include "io/text/table.h"
#include "mess/front_end.h"

namespace mess::tcl {

/// See library/corpus/sources.tcl.
void read(Call& call, Tcl_Obj* from, io::Source& to) {
  const std::span<Tcl_Obj*> words = elements_of(from);
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
    const std::string_view option = string_of(words[i]);
    if (option == "-file") {
      to.name = from_tcl<io::Path>(call, words[i + 1]).native();
    } else if (option == "-command") {
      to.name = text_of(words[i + 1]);
      to.is_command = true;
    } else if (option == "-channel" || option == "-side") {
      read(call, words[i + 1], to.channel.emplace());
      to.channel->or_only = option == "-side";
    } else if (option == "-from" || option == "-start") {
      read(call, words[i + 1], option == "-from" ? to.from : to.start);
    } else {
      require(option == "-to" || option == "-end", Fault::args, "a source has no ", option);
      read(call, words[i + 1], (option == "-to" ? to.to : to.end).emplace());
    }
  }
}

namespace {

using Texts = std::vector<std::string>;

/// A relative path starts from the working folder, as in Kaldi, or else from one of the bases.
std::string located(const std::string& file, const std::vector<io::Path>& bases) {
  if (file.starts_with('/') || file.starts_with("~/")) {
    return file;
  }
  const bool is_here = access(file.c_str(), F_OK) == 0;
  for (std::size_t i = 0; !is_here && i < bases.size(); ++i) {
    if (const io::Path path = bases[i] / file; access(path.c_str(), F_OK) == 0) {
      return path.native();
    }
  }
  return file.starts_with('~') ? "./" + file : file;  // to Tcl, ~name is a user's home
}

Texts entry_as_words(const std::string& entry, const std::vector<io::Path>& bases) {
  const io::Source source = io::source_of_entry(entry);
  if (source.is_command) {
    return {"-command", source.name};
  }
  Texts words{"-file", located(source.name, bases)};
  const auto add = [&](const char* option, double value) {
    words.emplace_back(option);
    append_number(words.emplace_back(), value);
  };
  if (source.channel) {
    add("-side", static_cast<double>(source.channel->number));
  }
  if (source.from > 0) {
    add("-from", source.from);
  }
  if (source.to) {
    add("-to", *source.to);
  }
  return words;
}

std::vector<Texts> sources_of_entries(const Texts& entries, const std::vector<io::Path>& bases) {
  std::vector<Texts> sources(entries.size());
  parallel_for(std::ssize(entries),
               [&](Index i) { sources[i] = entry_as_words(entries[i], bases); });
  return sources;
}

std::map<std::string, Tcl_Obj*> survey(Call& call, const std::vector<io::Source>& sources,
                                       const io::SourceOptions& options) {
  Problems problems;
  std::vector<Index> samples;
  std::vector<double> seconds;
  for (const io::AudioFacts& facts : io::survey_sources(sources, options, noting_in(problems))) {
    samples.push_back(facts.samples);
    seconds.push_back(facts.seconds());
  }
  return {{"samples", to_tcl(call, samples)},
          {"seconds", to_tcl(call, seconds)},
          {"problems", to_tcl(call, problems)}};
}

std::vector<Texts> listing(const io::Path& folder) {
  io::FolderListing found = io::list_folder(folder);
  return {std::move(found.folders), std::move(found.recordings), std::move(found.copies)};
}

std::vector<Texts> numbered_rows(const io::Path& file, const std::string& fields) {
  std::vector<Texts> rows;
  for (io::TableReader table(file, {.fields = fields, .more_fields = true}); table.next();) {
    rows.push_back({std::to_string(table.line())});
    rows.back().insert(rows.back().end(), table.fields().begin(), table.fields().end());
  }
  return rows;
}

}  // namespace

io::OnError noting_in(Problems& problems) {
  return [&problems, mutex = std::make_shared<std::mutex>()](Index i, const Error& error) {
    const std::lock_guard lock(*mutex);
    problems[i] = {fault_name(error.fault()), error.what()};
  };
}

Options<io::SourceOptions> source_options() {
  return {{"-channel", &io::SourceOptions::channel, "for sources that name none"},
          {"-rate", &io::SourceOptions::rate, "the lowest sample rate that will do"}};
}

void add_source_commands(Table& table) {
  const Options<io::SourceOptions> options = source_options();
  add_front_end_command(table);
  table.add("survey sources", "A dict of the samples, seconds and problems of sources.", survey,
            options);
  table.add(
      "overlaps sources lengths parts", "The pairs of places that share audio.",
      [](const std::vector<io::Source>& sources, const std::vector<Index>& lengths,
         const std::vector<Index>& parts, const io::SourceOptions& how) {
        return io::shared_audio(sources, {lengths, parts}, how);
      },
      options);
  table.add("repeats places lengths parts", "The same for features.",
            [](const std::vector<io::Path>& places, const std::vector<Index>& lengths,
               const std::vector<Index>& parts) {
              return io::shared_features(places, {lengths, parts});
            });
  table.add("depth key", "The folders above the speakers in its paths.",
            det::folders_above_speakers);
  table.add("listing folder", "Lists of its folders, recordings and copies of those.", listing);
  table.add("extensions", "Those of audio files.",
            [](Call& /*call*/) { return io::audio_extensions(); });
  table.add("entries entries bases", "The sources that entries of a wav.scp stand for.",
            sources_of_entries);
  table.add("rows file fields", "A table's rows, each after its line number.", numbered_rows);
}

}  // namespace mess::tcl
