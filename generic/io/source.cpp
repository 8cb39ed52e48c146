#include "io/source.h"

#include <map>

#include "base/parallel.h"
#include "io/shell_command.h"

namespace mess::io {
namespace {

AudioOptions span_of(const Source& source, const SourceOptions& options) {
  AudioOptions span;
  span.channel = source.channel ? source.channel : options.channel;
  span.rate = options.rate;
  span.from = source.from + source.start;
  span.to = source.end ? std::min(source.from + *source.end, source.to.value_or(1e300)) : source.to;
  return span;
}

/// As in Kaldi, a segment may overshoot its recording by half a second.
void require_whole(const AudioInput& input, const Source& source, double seconds) {
  require(!source.end || source.start + seconds >= *source.end - 0.5, Fault::value, input.name(),
          " ends at ", source.start + seconds, " s, and a segment of it at ",
          source.end.value_or(0), " s");
}

void for_each_source(const std::vector<Source>& sources,
                     const std::function<void(const AudioInput&, Index)>& body) {
  std::map<std::pair<bool, std::string_view>, std::size_t> numbers;
  std::vector<std::vector<Index>> groups;
  for (Index i = 0; i < std::ssize(sources); ++i) {
    const auto found = numbers.try_emplace({sources[i].is_command, sources[i].name}, groups.size());
    groups.resize(numbers.size());
    groups[found.first->second].push_back(i);
  }
  parallel_for(std::ssize(groups), [&](Index g) {
    const std::vector<Index>& members = groups[g];
    const Source& source = sources[members.front()];
    const std::string output = source.is_command ? output_of(source.name) : "";
    const AudioInput input = source.is_command
                                 ? AudioInput(output, "the output of " + quote(source.name))
                                 : AudioInput(source.name);
    parallel_for(std::ssize(members), [&](Index m) { body(input, members[m]); });
  });
}

}  // namespace

void for_each_audio(const std::vector<Source>& sources, const SourceOptions& options,
                    const std::function<void(Index, Matrix)>& visit) {
  for_each_source(sources, [&](const AudioInput& input, Index i) {
    AudioOptions span = span_of(sources[i], options);
    span.resamples = false;
    Matrix audio = read_audio(input, span);
    require_whole(input, sources[i], static_cast<double>(audio.rows()) / audio.rate());
    visit(i, std::move(audio));
  });
}

Matrices read_sources(const std::vector<Source>& sources, const SourceOptions& options) {
  Matrices all(sources.size(), Matrix());
  for_each_audio(sources, options, [&](Index i, Matrix audio) { all[i] = std::move(audio); });
  return all;
}

std::vector<AudioFacts> survey_sources(const std::vector<Source>& sources,
                                       const SourceOptions& options) {
  std::vector<AudioFacts> facts(sources.size());
  for_each_source(sources, [&](const AudioInput& input, Index i) {
    facts[i] = audio_facts(input, span_of(sources[i], options), true);
    require_whole(input, sources[i], facts[i].seconds());
  });
  return facts;
}

}  // namespace mess::io
