#include "binding/front_ends.h"

#include <cmath>

#include "binding/call.h"

namespace mess::tcl {
namespace {

using Settings = FrontEnd::Settings;

bool same_settings(const FrontEnd& a, const FrontEnd& b) {
  return !a.settings || !b.settings || a.settings == b.settings || *a.settings == *b.settings;
}

bool rates_clash(double a, double b) { return a > 0 && b > 0 && std::abs(a - b) > 1e-9 * a; }

void require_same_front_end(const FrontEnd& model, const char* noun, const FrontEnd& other) {
  std::string expected;
  std::string found;
  const auto add = [&](const std::string& name, const std::string& ours,
                       const std::string& theirs) {
    expected += (expected.empty() ? "" : ", ") + name + ' ' + ours;
    found += (found.empty() ? "" : ", ") + name + ' ' + theirs;
  };
  const bool other_rate = rates_clash(model.frame_rate, other.frame_rate);
  if (other_rate) {
    add("frame rate", text(model.frame_rate, " Hz"), text(other.frame_rate, " Hz"));
  }
  if (!same_settings(model, other)) {
    // Backwards, the analysis comes before its options.
    for (auto ours = model.settings->rbegin(); ours != model.settings->rend(); ++ours) {
      const auto theirs = other.settings->find(ours->first);
      if (theirs != other.settings->end() && !ours->second.empty() && !theirs->second.empty() &&
          ours->second != theirs->second) {
        add(ours->first, ours->second, theirs->second);
      }
    }
  }
  require(expected.empty(), other_rate ? Fault::rate : Fault::value, "the ", noun,
          " is for features with ", expected, ", but is used with ", found,
          "; if that is meant, pass the features through \"mx rate $x 0\"");
}

/// A value as help would show it, however it was spelled.
std::string spelled_as_default(Tcl_Obj* value, const OptionEntry& option) {
  int truth = 0;
  double number = 0;
  if (option.placeholder == "bool" && Tcl_GetBooleanFromObj(nullptr, value, &truth) == TCL_OK) {
    return text(truth);
  }
  return Tcl_GetDoubleFromObj(nullptr, value, &number) == TCL_OK ? text(number) : text_of(value);
}

Settings settings_of(const Call& call, double sample_rate) {
  Settings settings;
  for (const auto& [option, value] : call.options()) {
    settings[option->name] = spelled_as_default(value, *option);
  }
  // Another style has other defaults, which only the core knows.
  if (!settings.contains("-style")) {
    for (const OptionEntry& option : call.command().options) {
      settings.emplace(option.name, option.fallback);
    }
  }
  if (!call.command().maps) {  // a stream is told its rate
    Tcl_GetDoubleFromObj(nullptr, call.operand(0), &sample_rate);
  }
  settings["analysis"] = call.command().traits.analysis;
  settings["sample rate"] = sample_rate > 0 ? text(sample_rate, " Hz") : "";
  return settings;
}

bool has_models(const Traits& traits) {
  return traits.front_end == FrontEndRule::checks || traits.front_end == FrontEndRule::parameters;
}

}  // namespace

FrontEnd FrontEnd::saved_in(const Record& record) {
  FrontEnd front;
  if (record.fields().contains("front.rate")) {
    front.frame_rate = record.number("front.rate");
  }
  if (record.fields().contains("front.settings")) {
    const Record::Words& words = record.words("front.settings");
    Settings settings;
    for (std::size_t i = 1; i < words.size(); i += 2) {
      settings[words[i - 1]] = words[i];
    }
    front.settings = std::make_shared<Settings>(std::move(settings));
  }
  return front;
}

void FrontEnd::save_in(Record& record) const {
  if (frame_rate > 0) {
    record.set("front.rate", frame_rate);
  }
  if (settings) {
    Record::Words words;
    for (const auto& [name, value] : *settings) {
      words.insert(words.end(), {name, value});
    }
    record.set("front.settings", std::move(words));
  }
}

void FrontEnd::merge(const FrontEnd& other) {
  if (other.frame_rate < 0 || rates_clash(frame_rate, other.frame_rate)) {
    frame_rate = -1;
  } else if (frame_rate == 0) {
    frame_rate = other.frame_rate;
  }
  if (!settings) {
    settings = other.settings;
  } else if (!same_settings(*this, other)) {
    Settings both = *settings;
    for (const auto& [name, value] : *other.settings) {
      std::string& known = both.emplace(name, value).first->second;
      known = known == value ? value : "";
    }
    settings = std::make_shared<Settings>(std::move(both));
  }
}

void CallFrontEnds::note(const Object& operand) {
  const Traits& traits = call_.command().traits;
  FrontEnd front = operand.front_end;
  if (operand.kind() == Matrix::kind) {
    const Matrix& x = static_cast<const Boxed<Matrix>&>(operand).value;
    front.frame_rate = traits.front_end == FrontEndRule::parameters ? 0 : x.rate();
    if (has_models(traits) && x.rows() > 0) {
      require_same_front_end(models_, model_noun_, front);
    }
  } else if (has_models(traits)) {
    model_noun_ = operand.kind().noun;
    require_same_front_end(front, model_noun_, all_);
    models_.merge(front);
  }
  all_.merge(front);
}

FrontEnd CallFrontEnds::of(const Object& result) {
  const Traits& traits = call_.command().traits;
  if (traits.front_end == FrontEndRule::forgets) {
    return {};
  }
  if (!analysis_ && *traits.analysis != '\0') {
    analysis_ = std::make_shared<Settings>(settings_of(call_, all_.frame_rate));
  }
  const bool is_model = has_models(traits) && result.kind() != Matrix::kind;
  return {analysis_ ? analysis_ : all_.settings, is_model ? all_.frame_rate : 0};
}

}  // namespace mess::tcl
