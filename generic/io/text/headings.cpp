#include "io/text/headings.h"

#include <algorithm>
#include <map>
#include <vector>

#include "base/text.h"

namespace mess::io {
namespace {

/// The likeliest word comes first.
const std::map<std::string_view, std::vector<std::string_view>>& heading_words() {
  static const std::map<std::string_view, std::vector<std::string_view>> words{
      {"model", {"model", "enrol", "enroll", "enrolment", "enrollment", "speaker", "spk"}},
      {"speaker", {"speaker", "spk", "model"}},
      {"test",
       {"test", "testsegment", "segment", "seg", "probe", "utterance", "utt", "recording", "file",
        "path", "wav", "audio"}},
      {"utterance", {"utterance", "utt", "segment", "id", "key", "name"}},
      {"key", {"key", "utterance", "utt", "id", "name"}},
      {"recording", {"recording", "reco", "rec"}},
      {"file", {"file", "path", "wav", "audio"}},
      {"label",
       {"targettype", "trialtype", "istarget", "label", "truth", "answer", "target", "key", "class",
        "type"}},
      {"score", {"score", "llr"}},
      {"sex", {"sex", "gender"}},
      {"channel", {"side", "channel"}},
      {"start", {"start", "begin", "onset"}},
      {"end", {"end", "stop"}},
      {"duration", {"duration", "dur"}}};
  return words;
}

/// "Speaker ID" and "start_time (s)" become "speaker" and "start".
std::string plain_heading(std::string_view heading) {
  std::string word = lower_case(heading.substr(0, heading.find('(')));
  std::erase_if(word, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  for (const std::string_view suffix : {"id", "name", "path", "file", "time"}) {
    if (word.size() > suffix.size() && word.ends_with(suffix)) {
      word.resize(word.size() - suffix.size());
    }
  }
  return word;
}

}  // namespace

bool is_heading(std::string_view word) {
  const std::string plain = plain_heading(word);
  return std::any_of(heading_words().begin(), heading_words().end(), [&](const auto& entry) {
    return std::find(entry.second.begin(), entry.second.end(), plain) != entry.second.end();
  });
}

std::optional<std::size_t> column_for(std::string_view field,
                                      std::span<const std::string> headings) {
  const auto entry = heading_words().find(field);
  for (const std::string_view word :
       entry != heading_words().end() ? entry->second : std::vector{field}) {
    for (std::size_t column = 0; column < headings.size(); ++column) {
      if (plain_heading(headings[column]) == word) {
        return column;
      }
    }
  }
  return std::nullopt;
}

}  // namespace mess::io
