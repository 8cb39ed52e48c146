#include "io/corpus/source.h"

#include <map>

#include "io/files/shell_command.h"
#include "threads/parallel.h"

namespace mess::io {
namespace {

/// As in Kaldi, a segment may overshoot its recording by half a second.
void require_whole(const AudioInput& input, const Source& source, double seconds) {
  require(!source.end || source.start + seconds >= *source.end - 0.5, Fault::value, input.name(),
          " ends at ", source.start + seconds, " s, and a segment of it at ",
          source.end.value_or(0), " s");
}

void for_each_source(const std::vector<Source>& sources,
                     const std::function<void(const AudioInput&, Index)>& body,
                     const OnError& unopened) {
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
    std::string output;
    std::optional<AudioInput> input;
    try {
      if (source.is_command) {
        output = output_of(source.name);
        input.emplace(output, "the output of " + quote(source.name));
      } else {
        input.emplace(source.name);
      }
    } catch (const Error& error) {
      for (const Index i : members) {
        unopened(i, error);
      }
      return;
    }
    parallel_for(std::ssize(members), [&](Index m) { body(*input, members[m]); });
  });
}

}  // namespace

AudioOptions span_of(const Source& source, const SourceOptions& options) {
  AudioOptions span;
  span.channel = source.channel ? source.channel : options.channel;
  span.rate = options.rate;
  span.from = source.from + source.start;
  span.to = source.end ? std::min(source.from + *source.end, source.to.value_or(1e300)) : source.to;
  return span;
}

void for_each_audio(const std::vector<Source>& sources, const SourceOptions& options,
                    const std::function<void(Index, Matrix)>& visit, const OnError& unreadable) {
  const auto read = [&](const AudioInput& input, Index i) -> std::optional<Matrix> {
    try {
      AudioOptions span = span_of(sources[i], options);
      span.resamples = false;
      Matrix audio = read_audio(input, span);
      require_whole(input, sources[i], static_cast<double>(audio.rows()) / audio.rate());
      return audio;
    } catch (const Error& error) {
      unreadable(i, error);
      return std::nullopt;
    }
  };
  for_each_source(
      sources,
      [&](const AudioInput& input, Index i) {
        if (std::optional<Matrix> audio = read(input, i)) {
          visit(i, std::move(*audio));
        }
      },
      unreadable);
}

std::vector<AudioFacts> survey_sources(const std::vector<Source>& sources,
                                       const SourceOptions& options, const OnError& unreadable) {
  std::vector<AudioFacts> facts(sources.size(), {1, 1, 0});
  for_each_source(
      sources,
      [&](const AudioInput& input, Index i) {
        try {
          facts[i] = audio_facts(input, span_of(sources[i], options), true);
          require_whole(input, sources[i], facts[i].seconds());
        } catch (const Error& error) {
          unreadable(i, error);
        }
      },
      unreadable);
  return facts;
}

}  // namespace mess::io
