// Where the utterances of a corpus lie: in a file or a command's output, whole or in part.
#pragma once

#include <functional>

#include "io/audio/audio.h"

namespace mess::io {

struct Source {
  std::string name;  ///< a path, or the text of a command
  bool is_command = false;
  std::optional<ChannelChoice> channel;
  double from = 0;  ///< the recording is this part of the file, in seconds
  std::optional<double> to;
  double start = 0;  ///< and the utterance is this part of the recording
  std::optional<double> end;
};

struct SourceOptions {
  std::optional<ChannelChoice> channel;  ///< for sources that name none
  std::optional<double> rate;            ///< the lowest that will do
};

AudioOptions span_of(const Source& source, const SourceOptions& options);

using OnError = std::function<void(Index, const Error&)>;

/// These work on all cores, and open each file, or run each command, once. A source that cannot be
/// read goes to `unreadable`, and is not visited or has no samples.
void for_each_audio(const std::vector<Source>& sources, const SourceOptions& options,
                    const std::function<void(Index, Matrix)>& visit, const OnError& unreadable);
std::vector<AudioFacts> survey_sources(const std::vector<Source>& sources,
                                       const SourceOptions& options, const OnError& unreadable);

}  // namespace mess::io
