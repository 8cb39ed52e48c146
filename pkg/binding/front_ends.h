// Which front end made an object's features, so that a model refuses those of another.
//
// An analysis labels its result with its settings, and every other command hands the labels of its
// operands on to its result. The core never sees them.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "data/record.h"

namespace mess::tcl {

class Call;
class Object;

/// Whatever is missing, empty or not above zero is unknown, and agrees with anything.
struct FrontEnd {
  using Settings = std::map<std::string, std::string>;

  static FrontEnd saved_in(const Record& record);
  void save_in(Record& record) const;

  /// Adds what the other knows. Where the two differ, nothing is known from then on.
  void merge(const FrontEnd& other);

  std::shared_ptr<const Settings> settings;
  double frame_rate = 0;  ///< of what a model was trained on; a matrix has its own
};

/// The front ends of one call's operands.
class CallFrontEnds {
 public:
  explicit CallFrontEnds(const Call& call) : call_(call) {}

  /// Fails if the call would use a model with features or models of another front end.
  void note(const Object& operand);
  /// The front end of a result.
  FrontEnd of(const Object& result);

 private:
  const Call& call_;
  FrontEnd all_;
  FrontEnd models_;
  const char* model_noun_ = "";
  std::shared_ptr<const FrontEnd::Settings> analysis_;
};

}  // namespace mess::tcl
